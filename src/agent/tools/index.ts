export { type AskUserOptions, askUser } from './ask-user.js';
export { readResult } from './read-result.js';
export { type SleepOptions, sleep } from './sleep.js';
