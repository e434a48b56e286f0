// Import this before `@temporalio/client`, wherever a program can first reach that package.
import { checkTemporalSdk, checkTemporalSdkOfApp } from './sdk-versions.js';

checkTemporalSdkOfApp();
checkTemporalSdk(['client']);
