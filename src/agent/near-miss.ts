/** Misspelling one of these lets a tool run, so a near miss counts even where the right spelling is there too. */
const GUARDS = ['needsApproval', 'toolApproval', 'activeTools'];

const plain = (name: string) => name.toLowerCase().replace(/(?<=.)[_-]/g, '');

/** The option that `key` is probably a misspelling of. */
export function nearMissOf(key: string, options: readonly string[], given: object): string | undefined {
  // Beside `description`, `descriptions` is something else.
  const missing = options.filter((option) => GUARDS.includes(option) || !(option in given));
  return missing.find((option) => {
    const [written, meant] = [plain(key), plain(option)];
    // Many words are one letter from a short one, and few people mistype a first letter: `online` is not `inline`.
    const edits = meant.length >= 11 ? 2 : meant.length >= 5 ? 1 : 0;
    return written[0] === meant[0] && isWithin(edits, written, meant);
  });
}

/** Whether that many letters added, dropped, replaced or swapped turn one word into the other. */
function isWithin(edits: number, a: string, b: string): boolean {
  if (a === b) return true;
  if (a[0] === b[0]) return isWithin(edits, a.slice(1), b.slice(1));
  if (edits === 0) return false;
  const skipping = (inA: number, inB: number) => isWithin(edits - 1, a.slice(inA), b.slice(inB));
  return skipping(1, 0) || skipping(0, 1) || skipping(1, 1) || (a[0] === b[1] && a[1] === b[0] && skipping(2, 2));
}
