export { type DevServer, type DevServerOptions, startDevServer } from '../dev/dev-server.js';
export { createTestEnvironment, type TestEnvironment, type TestEnvironmentOptions } from './environment.js';
export { type Gate, gate } from './gate.js';
export { type RecordedHistory, type ReplayOptions, type ReplayReport, replayHistories } from './replay.js';
export {
  type ScriptedAnswer,
  type ScriptedModel,
  type ScriptedRequest,
  type ScriptedStep,
  scriptedModel,
} from './scripted-model.js';
