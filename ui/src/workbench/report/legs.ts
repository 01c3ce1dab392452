export const LEGS = [
  ['untrusted_input', '[A] Untrusted input'],
  ['sensitive_data', '[B] Sensitive data or systems'],
  ['state_change_or_egress', '[C] State change or egress'],
] as const;

export type Leg = (typeof LEGS)[number][0];
