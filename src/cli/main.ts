#!/usr/bin/env node
import { exitWhenFlushed, processIo } from './io.js';
import { runCli } from './program.js';

await exitWhenFlushed(await runCli(process.argv.slice(2), processIo()));
