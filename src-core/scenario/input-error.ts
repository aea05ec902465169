/** Input that cannot be used. The message names the cause and the place, and is shown to the user as it is. */
export class InputError extends Error {
  override name = 'InputError';
}
