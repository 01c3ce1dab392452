<!-- Starts the assistant. -->
<script lang="ts">
  import type { AssistantSetup } from '$bindings/AssistantSetup';
  import type { Assignment } from '$bindings/Assignment';
  import type { Focus } from '$bindings/Focus';
  import AskDialog from '../../assistant/AskDialog.svelte';
  import Segments from '../../shared/Segments.svelte';
  import { count } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { getQueues } from '../queue/queues';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import { getAssistant } from './assistant.svelte';
  import { AssistantRun } from './run.svelte';
  import { ASSIGNMENTS, ASSIGNMENTS_OF, subjectsFor, WHOLE_AUDIT } from './tasks';

  let { setup, onclose }: { setup: AssistantSetup; onclose: () => void } = $props();
  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();
  const queues = getQueues();
  const assistant = getAssistant();

  const assignments = ASSIGNMENTS_OF[audit.view.job];
  let assignment = $state(assignments[0]);
  let wanted = $state<Focus['on'] | undefined>(
    layout.side === 'report' || (layout.dialog?.kind === 'ask' && layout.dialog.isAboutAll) ? 'audit' : undefined,
  );
  const subjects = $derived(subjectsFor(assignment, { audit, layout, cursor }, queues));
  const subject = $derived(subjects.find(({ focus }) => focus.on === wanted) ?? subjects[0] ?? WHOLE_AUDIT);

  function ask(): void {
    const title = `${ASSIGNMENTS[assignment].name}: ${subject.name}`;
    assistant.run = new AssistantRun(audit, title, { assignment, focus: subject.focus });
    assistant.run.start(false);
    onclose();
  }
</script>

<AskDialog title="Ask the assistant" {setup} {onclose} onask={ask}>
  <div class="choices">
    <span class="caption">To</span>
    <Segments
      label="What to do"
      options={assignments.map((it): [Assignment, string] => [it, ASSIGNMENTS[it].name])}
      value={assignment}
      onchoose={(chosen) => (assignment = chosen)}
    />
    <span class="caption">About</span>
    <Segments
      label="About what"
      options={subjects.map(({ name, focus }): [Focus['on'], string] => [focus.on, name])}
      value={subject.focus.on}
      onchoose={(chosen) => (wanted = chosen)}
    />
  </div>
  <p>{ASSIGNMENTS[assignment].does}</p>
  <p class={['notice small prose', { amber: !setup.disclosed?.is_local }]}>
    <span>What it reads of the code and the public card goes to <strong>{setup.choice?.model}</strong> at</span>
    <strong>{setup.disclosed?.host}</strong>. It stops after {count(setup.limits.steps, 'step')} or {count(
      setup.limits.tokens,
      'token',
    )}.
  </p>
  {#if assistant.run?.isRunning}<p class="small muted">
      This stops “{assistant.run.title}”. Its proposals stay.
    </p>{/if}
</AskDialog>

<style>
  .choices {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: 8px 12px;
  }
</style>
