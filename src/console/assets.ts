import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { messageOf, ReinsError } from '../protocol/errors.js';

const TYPES = { 'app.js': 'text/javascript', 'app.css': 'text/css' };

/** Nothing runs or loads but the console's own two files, and no script can turn text into markup. */
export const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

export interface Asset {
  type: string;
  body: string;
  /** Its address changes with its content. */
  isImmutable?: true;
}

/** The page and its files, by their paths below `basePath`. Throws `setup_failed`. */
export function loadAssets(basePath: string): Map<string, Asset> {
  const assets = new Map<string, Asset>();
  const [script, style] = Object.entries(TYPES).map(([name, type]) => {
    const body = read(name);
    assets.set(`/${name}`, { type, body, isImmutable: true });
    return `${basePath}/${name}?${createHash('sha256').update(body).digest('hex').slice(0, 12)}`;
  });
  const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Reins</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${style}">
<script type="module" src="${script}"></script>
</head>
<body data-api="${basePath}/api"><noscript>The console needs JavaScript.</noscript></body>
</html>
`;
  return assets.set('', { type: 'text/html', body: page });
}

function read(name: string): string {
  try {
    // The same path from the source and from the build.
    return readFileSync(new URL(['..', '..', 'dist', 'console', 'app', name].join('/'), import.meta.url), 'utf8');
  } catch (cause) {
    const remedy = 'Leave agent-reins out of your bundle or, in a checkout, run `npm run build`.';
    throw new ReinsError('setup_failed', `The console's files cannot be read. ${remedy} ${messageOf(cause)}`, {
      cause,
    });
  }
}
