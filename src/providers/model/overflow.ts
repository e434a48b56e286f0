// Every vendor words an overflow in its own way. All name the size of what was sent, and say that it is past a limit.

const SIZE =
  /context[_ -]?(?:length|window|size|limit|overflow)|context (?:the )?overflows|n_ctx|max_model_len|(?:model|prompt|input|sequence)[_ ](?:token[_ ])?(?:length|limit)|\b(?:prompt|input|messages?|request|conversation)\b[^.]{0,60}\btokens?\b|\btokens?\b[^.]{0,60}\b(?:prompt|input|messages?)\b|input_tokens|\b(?:total|number of) tokens|\b\d{4,} tokens/i;

const EXCESS =
  /exceed|overflow|too (?:long|large|many|big)|(?:greater|longer|larger|more) than|\bonly\b|\bmax(?:imum)?\b|\blimit\b|at most|up to|must be <|must have less|does not fit|reduce|shorten|range of/i;

const PLAIN =
  /\b(?:prompt|input|conversation|context) (?:is |was )?(?:too (?:long|large|big)|exceeds (?:the )?max)|request_too_large|too many (?:input )?tokens|reduce the length of the messages|must have less than \d+ tokens/i;

/** A complaint about a setting or a credential has the same words. */
const SETTINGS =
  /\w*(?:max|budget)_?(?:output_?|completion_?|new_?)?tokens|output tokens?|completion tokens|Input should|(?:access|bearer|auth\w*|api|session|security) token/gi;

export function isOverflow(words: string): boolean {
  const said = words.slice(0, 4000).replace(SETTINGS, '');
  return PLAIN.test(said) || (SIZE.test(said) && EXCESS.test(said));
}
