<!-- The current rating's finding, and what its next level needs. -->
<script lang="ts">
  import { getAudit } from '../audit.svelte';
  import { isLevelHidden } from '../blind';
  import { ratingOf } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import Outdated from './Outdated.svelte';
  import Rules from './Rules.svelte';
  import { canStartNextLevel } from './wording';

  const audit = getAudit();
  const cursor = getCursor();

  const at = $derived(cursor.at);
  const { level, finding, gap } = $derived(ratingOf(audit.card, at));
</script>

<SheetText
  id="finding"
  label="Finding"
  hint="f"
  rows={1}
  placeholder="What the code does"
  field={{ of: 'rating', at, key: 'finding' }}
>
  {#snippet beside()}<Outdated part="finding" />{/snippet}
</SheetText>
{#if !finding}<Rules on="finding" of={at} />{/if}
{#if !isLevelHidden(audit.view, at) && (gap || (level !== 'L4' && level !== 'SA'))}
  <SheetText
    id="next-level"
    label="Next level"
    hint="n"
    rows={1}
    placeholder="What it needs"
    field={{ of: 'rating', at, key: 'gap' }}
  >
    {#snippet beside()}
      <Outdated part="gap" />
      {#if canStartNextLevel({ audit, cursor })}
        <CommandButton command="startNextLevel" text="Start from the ladder" quiet />
      {/if}
    {/snippet}
  </SheetText>
  {#if !gap}<Rules on="next_level" of={at} />{/if}
{/if}
