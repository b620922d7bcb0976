/** One pattern from several, so that a long one can be written and explained in parts. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'));
}

/** As `anyOf`, in upper or lower case. */
export function anyCase(...patterns: RegExp[]): RegExp {
  return new RegExp(anyOf(...patterns), 'i');
}
