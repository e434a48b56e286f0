export type { Action, Authorize, Identity, RunFacts } from './authorize.js';
export { createChatHandler } from './chat/handler.js';
export type { ChatHandlerOptions, ChatRequest, ChatRun } from './chat/options.js';
export { createHandler, openApiDocument } from './handler.js';
export { toNodeListener } from './node.js';
export { httpStatusOf, type Problem } from './problem.js';
export type { Handler, HandlerOptions } from './router.js';
export { type ServeOptions, type Server, serve } from './serve.js';
