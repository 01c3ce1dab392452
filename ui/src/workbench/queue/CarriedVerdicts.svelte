<!-- The verdicts of the audit before this one: those that are not carried first, since they need a new look. -->
<script lang="ts">
  import type { Place } from '$bindings/Place';
  import Coded from '../../shared/Coded.svelte';
  import Dialog from '../../shared/Dialog.svelte';
  import { getAudit } from '../audit.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { whyNotCarried } from './reaudit.svelte';
  import VerdictLine from './VerdictLine.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const audit = getAudit();
  const cursor = getCursor();

  const groups = $derived([
    { heading: 'Not carried', verdicts: audit.view.earlier_verdicts.filter(({ lapse }) => lapse) },
    { heading: 'Carried', verdicts: audit.view.earlier_verdicts.filter(({ lapse }) => !lapse) },
  ]);

  function visit(place: Place): void {
    onclose();
    void cursor.visit(place);
  }
</script>

<Dialog title="Verdicts of the earlier audit" width={720} {onclose}>
  <p class="muted">
    A verdict is carried while its claim and the code that it cites are as they were. Nobody has given it again at this
    commit.
  </p>
  {#each groups.filter(({ verdicts }) => verdicts.length) as { heading, verdicts } (heading)}
    <h3 class="caption">{heading}: {verdicts.length}</h3>
    {#each verdicts as verdict, index (index)}
      <div class="stack claim">
        <div class="row">
          <button type="button" class="link" onclick={() => visit(verdict.place)}>
            <strong>{verdict.title}</strong>
          </button>
          <span class="clip grow" title={verdict.text}><Coded text={verdict.text} /></span>
        </div>
        <VerdictLine {verdict} lapse={whyNotCarried(verdict)} />
      </div>
    {/each}
  {/each}
</Dialog>

<style>
  .claim {
    gap: 1px;
  }

  button {
    flex: none;
  }
</style>
