/** Other words by which a palette finds a command, by a word or phrase in its title. */
const SYNONYMS: Record<string, string> = {
  accept: 'approve apply',
  add: 'new create',
  assistant: 'ai llm model',
  back: 'return previous',
  blame: 'author history git',
  callers: 'usages who calls',
  cite: 'evidence citation quote',
  clone: 'repository folder attach',
  'connect a model': 'mcp client server',
  copy: 'clipboard',
  dark: 'theme colours colors appearance',
  definition: 'declaration jump',
  delete: 'remove bin trash',
  dismiss: 'ignore hide remove',
  enlarge: 'maximise maximize expand',
  export: 'save download publish file',
  find: 'search',
  fold: 'collapse',
  import: 'load add',
  'keys and guidance': 'help shortcuts keyboard manual',
  level: 'score rate rating',
  library: 'home start close exit audits',
  link: 'url permalink address',
  picture: 'diagram graph map',
  pin: 'bookmark tray',
  problems: 'errors warnings checks',
  're-audit': 'reaudit update version',
  references: 'usages uses',
  reject: 'decline discard',
  restore: 'undelete bring back',
  sample: 'example demo',
  scope: 'folders packages monorepo',
  search: 'find grep rg regex',
  settings: 'preferences options configuration',
  stop: 'cancel abort',
  strike: 'remove delete',
  symbol: 'function class outline',
  undo: 'revert',
  verdict: 'judge',
  write: 'edit',
  'zoom in': 'larger bigger font text size',
  'zoom out': 'smaller font text size',
  'reset the zoom': 'actual font text size',
};

export function synonymsOf(title: string): string {
  const words = ` ${title.toLowerCase().replace(/[^a-z-]+/g, ' ')} `;
  return Object.entries(SYNONYMS)
    .filter(([phrase]) => words.includes(` ${phrase} `))
    .map(([, others]) => others)
    .join(' ');
}
