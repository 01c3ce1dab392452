<script lang="ts">
  import { getAudit } from '../audit.svelte';
  import { itemAt, ratingOf } from '../card';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import ItemCard from './ItemCard.svelte';
  import LevelChange from './LevelChange.svelte';

  const audit = getAudit();
  const cursor = getCursor();

  function add(): void {
    const { criterion, parameter } = cursor.at;
    const level = ratingOf(audit.card, cursor.at).level ?? 'L0';
    audit.edit('Add a log entry', ({ card }) =>
      card.reaudit_log.push({ criterion, parameter, from_level: level, to_level: level, reason: '' }),
    );
    void cursor.write({ at: 'log', index: audit.card.reaudit_log.length - 1 });
  }
</script>

{#each audit.card.reaudit_log as entry, index (index)}
  <ItemCard section="log" {index} list={(card) => card.reaudit_log}>
    <LevelChange
      change={entry}
      onchange={(part) =>
        audit.edit(`Edit log entry ${index + 1}`, ({ card }) => Object.assign(itemAt(card.reaudit_log, index), part))}
    />
    <SheetText
      label="Reason"
      of="log entry {index + 1}"
      bare
      rows={2}
      value={entry.reason}
      placeholder="Why the level changed"
      set={({ card }, text) => (itemAt(card.reaudit_log, index).reason = text)}
    />
  </ItemCard>
{:else}
  <p class="muted small">No changes. Changing a level while verifying or re-auditing writes an entry by itself.</p>
{/each}
<button onclick={add}>Add a log entry</button>
