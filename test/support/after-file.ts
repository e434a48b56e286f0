const releases = [];

/**
 * For helpers that many test files import. A process loads such a helper once, so an `afterAll` at its top would serve
 * only the first file.
 */
export const afterFile = (release) => void releases.push(release);

export const releaseAfterFile = () => Promise.all(releases.splice(0).map((release) => release()));
