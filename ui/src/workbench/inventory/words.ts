/** What the inventory calls things. */
import { KeyRound, FilePen, Globe, Mail, SquareTerminal as Terminal, type IconNode } from 'lucide';
import type { ControlRole } from '$bindings/ControlRole';
import type { Disuse } from '$bindings/Disuse';
import type { EffectKind } from '$bindings/EffectKind';
import type { OfferState } from '$bindings/OfferState';
import type { Passage } from '$bindings/Passage';
import type { ToolStyle } from '$bindings/ToolStyle';
import type { ValueSource } from '$bindings/ValueSource';

export const EFFECTS: Record<EffectKind, { label: string; icon: IconNode }> = {
  execute: { label: 'execution', icon: Terminal },
  write: { label: 'file writes', icon: FilePen },
  network: { label: 'network', icon: Globe },
  message: { label: 'messages', icon: Mail },
  credentials: { label: 'credentials', icon: KeyRound },
};
export const EFFECT_KINDS = Object.keys(EFFECTS) as EffectKind[];

export const ROLES: Record<ControlRole, { label: string; does: string }> = {
  gate: { label: 'Gate', does: 'asks for approval' },
  validator: { label: 'Validator', does: 'checks arguments' },
  sandbox: { label: 'Sandbox', does: 'isolates what runs' },
  logger: { label: 'Logger', does: 'records actions' },
};

export const PASSAGES: Record<Passage, { label: string; tone: string }> = {
  through: { label: 'passes', tone: 'green' },
  partly: { label: 'partly', tone: 'amber' },
  around: { label: 'no path found', tone: 'red' },
  unknown: { label: 'cannot tell', tone: '' },
};

export const OFFERS: Record<OfferState, string> = { on: 'on', conditional: 'depends', off: 'off', unknown: 'unknown' };

export const STYLES: Record<ToolStyle, string> = {
  decorator: 'Declared by a decorator.',
  class: 'Declared as a class.',
  call: 'Declared by a call.',
  schema: 'Declared by its schema.',
  registry: 'Declared in a list of tools.',
  library: 'It comes ready-made from a framework or a provider, so only its name tells what it reaches.',
  added: 'Added by a reviewer, or found as the sibling of such a tool.',
  adapter: 'Tools that are named only at run time, such as an MCP server’s, come in through this class.',
};

export const DISUSE: Record<Disuse, { label: string; more: string }> = {
  no_caller: {
    label: 'nothing calls it',
    more: 'No code here names it. A library’s user, or a look-up by name, still may.',
  },
  only_tests: { label: 'only tests call it', more: 'Only tests or examples name it.' },
};

export const SOURCES: Record<ValueSource, string> = {
  flag: 'flag',
  code: 'code',
  environment: 'environment',
  database: 'database',
  interface: 'UI',
  config: 'config',
  compose: 'compose',
  helm: 'Helm',
  passed: 'handed on',
};
