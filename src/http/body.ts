import { messageOf, ReinsError } from '../protocol/errors.js';
import { tooLarge } from '../protocol/limits.js';
import { clip } from '../protocol/text.js';
import { UnsupportedMediaType } from './problem.js';

/** Parsing and validating cost by the value, and a body within the size limit could hold ten million. */
const MOST_VALUES = 500_000;
const [QUOTE, BACKSLASH, COMMA, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

export interface BodyLimits {
  bytes: number;
  depth: number;
}

/** Reads a JSON body, and gives up at the first chunk that passes a limit. An empty body counts as `{}`. */
export async function readJson(request: Request, limits: BodyLimits): Promise<unknown> {
  // No form can send this type, and another site's script only after a preflight. That is the defence against CSRF.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? '')) {
    throw new UnsupportedMediaType('Send "Content-Type: application/json" with every POST, even one without a body.');
  }
  const checkSize = (bytes: number) => {
    if (bytes > limits.bytes) throw tooLarge('The body', `${limits.bytes} bytes (maxBodyBytes)`);
  };
  checkSize(Number(request.headers.get('content-length')));

  const checkShape = shapeChecker(limits.depth);
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  try {
    // Cancelling would close the connection before the refusal is sent.
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      bytes += chunk.length;
      checkSize(bytes);
      checkShape(chunk);
      chunks.push(chunk);
    }
    return bytes === 0 ? {} : JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks)));
  } catch (error) {
    if (error instanceof ReinsError) throw error;
    throw new ReinsError('invalid_input', `The body cannot be read as JSON in UTF-8: ${clip(messageOf(error), 200)}`);
  }
}

/** Follows the nesting of JSON text across chunks, without parsing it. */
function shapeChecker(deepest: number): (chunk: Uint8Array) => void {
  let depth = 0;
  let values = 0;
  let isInString = false;
  let isEscaped = false;
  return (chunk) => {
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index];
      if (isEscaped) isEscaped = false;
      else if (byte === QUOTE) isInString = !isInString;
      else if (isInString) isEscaped = byte === BACKSLASH;
      else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--;
      else if (byte === COMMA || byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
        if (byte !== COMMA && ++depth > deepest) throw tooLarge('The body', `${deepest} levels (limits.jsonDepth)`);
        if (++values > MOST_VALUES) throw tooLarge('The body', `${MOST_VALUES} JSON values`);
      }
    }
  };
}
