// Import this before `@temporalio/worker`, wherever a program can first reach that package.
import '../temporal/check-client-sdk.js';
import { checkTemporalSdk } from '../temporal/sdk-versions.js';

checkTemporalSdk(['client', 'worker', 'workflow', 'activity', 'common']);
