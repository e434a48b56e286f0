import { createProgram } from './program.mjs';

const program = createProgram(JSON.parse(process.argv[2]));
process.on('disconnect', () => process.exit(1));
process.on('message', async ({ id, method, args }) => {
  try {
    process.send({ id, result: await program[method](...args) });
  } catch ({ code, message }) {
    process.send({ id, error: { code, message } });
  }
});
