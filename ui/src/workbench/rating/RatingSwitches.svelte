<!-- In the open rating's heading: how its level is known, and the rest of its ladder. -->
<script lang="ts">
  import { ChevronsDownUp, ChevronsUpDown, Eraser } from 'lucide';
  import { switchInferred } from './edits';
  import { getAudit } from '../audit.svelte';
  import { isLevelHidden } from '../blind';
  import { ratingOf } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import { getCursor } from '../state/cursor.svelte';

  const audit = getAudit();
  const cursor = getCursor();
  const rating = $derived(ratingOf(audit.card, cursor.at));
  const isHidden = $derived(isLevelHidden(audit.view, cursor.at));
</script>

<label class="row small" title="The level rests on inference, and not on code that you have read (i)">
  <input
    type="checkbox"
    checked={rating.status === 'inferred' && !isHidden}
    disabled={isHidden}
    onchange={() => switchInferred({ audit, cursor })}
  />
  Inferred
</label>
<CommandButton command="clearLevel" icon={Eraser} />
<CommandButton
  command="wholeLadder"
  icon={cursor.isLadderWhole ? ChevronsDownUp : ChevronsUpDown}
  disabled={!rating.level || isHidden}
/>

<style>
  label {
    flex: none;
    margin-inline: 4px;
  }
</style>
