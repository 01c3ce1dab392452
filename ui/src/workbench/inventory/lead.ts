import type { ShownLead } from '$bindings/ShownLead';

/** Its file in the commit, or else the path that the scanner gave. */
export function fileOf({ place, path }: ShownLead): string | null {
  return 'file' in place ? place.file : path;
}

/** Why a lead does not lead to lines, if it does not. */
export function doubtAbout({ place, path }: ShownLead): string | undefined {
  switch (place.kind) {
    case 'found':
      return undefined;
    case 'past_the_end':
      return 'past the file’s end';
    case 'unsure':
      return place.files.length > 1 ? 'several files fit' : 'perhaps another file';
    case 'missing':
      return 'not in this commit';
    case 'unknown':
      return path ? 'needs the code' : 'no location';
  }
}

/** Each word must be somewhere in the row, and one that starts with a minus must not. */
export function matches(lead: ShownLead, filter: string): boolean {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const badges = [lead.level, doubtAbout(lead), lead.is_suppressed ? 'suppressed' : ''];
  const row = [lead.scanner, lead.rule, lead.message, fileOf(lead), ...badges].join(' ').toLowerCase();
  return words.every((word) => (/^-./.test(word) ? !row.includes(word.slice(1)) : row.includes(word)));
}
