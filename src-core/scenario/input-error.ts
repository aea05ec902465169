/** Input that cannot be used. The message names the cause and the place, and is shown to the user as it is. */
export class InputError extends Error {
  override name = 'InputError';
}

/** An `InputError` with `place` before its message. Any other error stays as it is. */
export function withPlace(place: string, error: unknown): unknown {
  return error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
}
