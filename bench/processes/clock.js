/** Milliseconds on a clock that all the processes of a machine share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;
