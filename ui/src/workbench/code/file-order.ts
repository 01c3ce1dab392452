/**
 * Familiar files come before the core's fuzzy matches, if they hold what was typed.
 * A file that is named in full comes before both.
 */
export function familiarFirst(query: string, familiar: string[], matches: string[]): string[] {
  const typed = query.toLowerCase().replaceAll('\\', '/');
  const holdsAll = (path: string): boolean => typed.split(/\s+/).every((word) => path.toLowerCase().includes(word));
  const all = [...familiar.filter(holdsAll), ...matches];
  const whole = all.filter((path) => path.toLowerCase() === typed && typed.includes('/'));
  const named = all.filter((path) => path.toLowerCase() === typed || path.toLowerCase().endsWith(`/${typed}`));
  return [...new Set([...whole, ...named, ...all])];
}
