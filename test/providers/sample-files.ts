const png = (bytes) => Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(bytes)]);

/** By name: the media type, and a function for the content. */
export const FILES = {
  png: ['image/png', () => png(10)],
  large: ['image/png', () => png(300_000)],
  huge: ['image/png', () => png(4_200_000)],
  untyped: ['application/octet-stream', () => png(10)],
  bmp: ['image/bmp', () => Buffer.from('BM and more')],
  pdf: ['application/pdf', () => Buffer.from('%PDF-1.4')],
  zip: ['application/zip', () => Buffer.from('PK\x03\x04')],
  sheet: ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', () => Buffer.from('PK\x03\x04')],
  csv: ['text/csv', () => Buffer.from('city,rain\nOslo,yes')],
  text: ['text/plain', () => Buffer.from('A note.')],
  wav: ['audio/wav', () => Buffer.from('RIFF....WAVE')],
};

/** A part for a user's message or a tool's result. */
export function fileOf(name) {
  const [mediaType, content] = FILES[name];
  return { type: 'file', mediaType, filename: `a.${name}`, data: { type: 'data', data: content().toString('base64') } };
}
