// What a scripted model proposes about the sample agent.
export const DISPATCH = { file: 'errand/agent.py', lines: '30', contains: 'TOOLS[name]' };
export const SHELL = { file: 'errand/tools/shell.py', lines: '14', contains: 'subprocess.run' };
export const TIMEOUT = { file: 'errand/settings.py', lines: '17', contains: 'command_timeout' };

/** `place` is such as "C4 S". */
export function at(place) {
  const [criterion, parameter] = place.split(' ');
  return { criterion, parameter };
}

export function rating(place, level, more = {}) {
  return { ...at(place), level, finding: `Found for ${place}.`, gap: 'More is needed.', evidence: [SHELL], ...more };
}

export function verdict(place, given, more = {}) {
  return { ...at(place), verdict: given, reason: `Judged ${place}.`, ...more };
}
