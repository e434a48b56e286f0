export { consoleLink } from '../protocol/links.js';
export { type ConsoleOptions, createConsole } from './handler.js';
export { type ServeConsoleOptions, serveConsole } from './serve.js';
