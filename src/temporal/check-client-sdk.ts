// Import this before `@temporalio/client`, wherever a program can first reach that package.
import { checkTemporalSdk, checkTemporalSdkIsShared } from './sdk-versions.js';

checkTemporalSdkIsShared();
checkTemporalSdk(['client']);
