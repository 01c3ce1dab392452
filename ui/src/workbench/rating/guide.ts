/** Finding the method's rules for a place. The rubric says where each applies. */
import type { GuideRule } from '$bindings/GuideRule';
import type { GuideTopic } from '$bindings/GuideTopic';
import type { ProjectKind } from '$bindings/ProjectKind';
import type { RatingRef } from '$bindings/RatingRef';
import type { OpenAudit } from '../audit.svelte';
import type { Parts } from '../state/parts';

export type Subject = Partial<Pick<RatingRef, 'criterion' | 'parameter'>>;

/** An audit of an earlier release says only whether it is of a tool server. */
export function kindOf(audit: OpenAudit): ProjectKind | null {
  return audit.draft.projectKind ?? (audit.sheet.tool_server ? 'tool_server' : null);
}

/** The current rating's ladder, from L0 up. */
export function rungsOf({ audit, cursor }: Pick<Parts, 'audit' | 'cursor'>): readonly string[] {
  const { ladders, tool_server_strength } = cursor.spec;
  const isServerStrength = cursor.at.parameter === 'S' && audit.sheet.tool_server;
  return (isServerStrength ? tool_server_strength : null) ?? ladders[cursor.at.parameter];
}

function fits<T>(list: T[], value: T | undefined): boolean {
  return !list.length || value === undefined || list.includes(value);
}

export function rulesAt(
  { app, audit }: Pick<Parts, 'app' | 'audit'>,
  topics: GuideTopic[],
  { criterion, parameter }: Subject = {},
): GuideRule[] {
  const kind = kindOf(audit);
  return app.method.guide.rules.filter(
    ({ at, criteria, parameters, kinds }) =>
      topics.some((topic) => at.includes(topic)) &&
      fits(criteria, criterion) &&
      fits(parameters, parameter) &&
      (!kinds.length || kinds.some((other) => other === kind)),
  );
}
