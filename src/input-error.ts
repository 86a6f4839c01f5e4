/** A fault in what the user gave us. Its message is shown as it is, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Says which file an input's fault is in. Any other error stays as it is. */
export function inFile(path: string, error: unknown): unknown {
  return error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
}
