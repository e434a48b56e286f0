import { statSync } from 'node:fs';

const WATCH_MS = 300;

export interface WatchedFile {
  file: string;
  /** Tells of each change, a removal included, until the function that it returns is called. */
  onChange(listener: () => void): () => void;
}

/** Changes count from now, however late a listener comes. It goes by the name, since many editors save by replacing a file. */
export function watchedFile(file: string): WatchedFile {
  let seen = versionOf(file);
  return {
    file,
    onChange(listener) {
      const timer = setInterval(() => {
        const version = versionOf(file);
        if (version === seen) return;
        seen = version;
        listener();
      }, WATCH_MS);
      return () => clearInterval(timer);
    },
  };
}

function versionOf(file: string): string | undefined {
  try {
    const { ino, size, mtimeMs } = statSync(file);
    return `${ino} ${size} ${mtimeMs}`;
  } catch {
    // Loading it will say what is wrong.
    return undefined;
  }
}
