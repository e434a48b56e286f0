const WIDTH = 128;
const ALIGNMENT = 32;
const TYPE = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 };
const TOKEN_TYPE = { unknown: 2, control: 3, byte: 6 };

const BYTES = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);
/** A byte's token is its value. */
const TOKENS = [...BYTES, '<unk>', '<s>', '</s>'];
const [UNKNOWN, START, END] = [256, 257, 258];

const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const floats = (values) => Buffer.from(Float32Array.from(values).buffer);
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const padded = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);
const array = (type, items) => [TYPE.array, u32(type), u64(items.length), ...items];

/**
 * A Llama model of one layer, as a GGUF file. Its weights are seeded random numbers, and each byte is a token.
 *
 * Random weights alone would never end an answer, so the output layer is shaped: after each character of `says` the
 * likeliest token is the next one, and after the last it is the end of the answer. Where the model may not end, it goes
 * on with `ifPressed`, and tries again. No character may come twice in the two.
 */
export function tinyGguf({ says, ifPressed }: { says: string; ifPressed: string }): Buffer {
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2 ** 30 - 1;
  };
  const matrix = (rows, scale) =>
    Array.from({ length: rows }, () => Array.from({ length: WIDTH }, () => random() * scale));
  const ones = [Array(WIDTH).fill(1)];

  // The layer's weights are small, so what reaches the output layer is close to the last token's embedding.
  const embeddings = matrix(TOKENS.length, 1);
  const output = matrix(TOKENS.length, 0.01);
  const teach = (text, strength) => {
    const chain = [...Buffer.from(text), END];
    for (const [at, next] of chain.slice(1).entries()) {
      output[next] = output[next].map((weight, column) => weight + strength * embeddings[chain[at]][column]);
    }
  };
  teach(says, 1);
  teach(says.at(-1) + ifPressed, 0.5);
  const layer = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  const tensors = Object.entries({
    token_embd: embeddings,
    output,
    output_norm: ones,
    'blk.0.attn_norm': ones,
    'blk.0.ffn_norm': ones,
    ...Object.fromEntries(layer.map((name) => [`blk.0.${name}`, matrix(WIDTH, 0.001)])),
  });

  const tokenTypes = [...BYTES.map(() => TOKEN_TYPE.byte), TOKEN_TYPE.unknown, TOKEN_TYPE.control, TOKEN_TYPE.control];
  const metadata = Object.entries({
    'general.architecture': [TYPE.string, string('llama')],
    'llama.context_length': [TYPE.u32, u32(2 ** 20)],
    'llama.embedding_length': [TYPE.u32, u32(WIDTH)],
    'llama.feed_forward_length': [TYPE.u32, u32(WIDTH)],
    'llama.block_count': [TYPE.u32, u32(1)],
    'llama.attention.head_count': [TYPE.u32, u32(2)],
    'llama.attention.layer_norm_rms_epsilon': [TYPE.f32, floats([1e-5])],
    'tokenizer.ggml.model': [TYPE.string, string('llama')],
    // This tokenizer writes a space as "▁", which then takes three tokens.
    'tokenizer.ggml.tokens': array(TYPE.string, TOKENS.map(string)),
    'tokenizer.ggml.token_type': array(TYPE.i32, tokenTypes.map(u32)),
    'tokenizer.ggml.unknown_token_id': [TYPE.u32, u32(UNKNOWN)],
    'tokenizer.ggml.bos_token_id': [TYPE.u32, u32(START)],
    'tokenizer.ggml.eos_token_id': [TYPE.u32, u32(END)],
    'tokenizer.ggml.add_space_prefix': [TYPE.bool, Buffer.of(0)],
  });

  const header = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(metadata.length)];
  for (const [key, [type, ...value]] of metadata) header.push(string(key), u32(type), ...value);
  let data = Buffer.alloc(0);
  for (const [name, rows] of tensors) {
    const shape = rows.length > 1 ? [WIDTH, rows.length] : [WIDTH];
    // Type 0 is 32-bit floats.
    header.push(string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(data.length));
    data = padded(Buffer.concat([data, floats(rows.flat())]));
  }
  return Buffer.concat([padded(Buffer.concat(header)), data]);
}
