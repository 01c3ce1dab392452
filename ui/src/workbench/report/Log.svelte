<script lang="ts">
  import { getAudit } from '../audit.svelte';
  import { ratingOf } from '../card';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import ItemCard from './ItemCard.svelte';
  import LevelChange from './LevelChange.svelte';
  import { itemRef } from '../editing/address';

  const audit = getAudit();
  const cursor = getCursor();

  function add(): void {
    const { criterion, parameter } = cursor.at;
    const level = ratingOf(audit.card, cursor.at).level ?? 'L0';
    const entry = { criterion, parameter, from_level: level, to_level: level, reason: '' };
    void audit.edit({ kind: 'add_item', item: { list: 'log', entry } });
    void cursor.write({ at: 'log', index: audit.card.reaudit_log.length - 1 });
  }
</script>

{#each audit.card.reaudit_log as entry, index (index)}
  {const item = $derived(itemRef(audit.draft, 'log', index))}
  <ItemCard section="log" {index}>
    <LevelChange change={entry} onchange={(part) => audit.edit({ kind: 'aim_item', item, ...entry, ...part })} />
    <SheetText
      label="Reason"
      bare
      rows={2}
      placeholder="Why the level changed"
      field={{ of: 'item', item, key: null }}
    />
  </ItemCard>
{:else}
  <p class="muted small">No changes. Changing a level while verifying or re-auditing writes an entry by itself.</p>
{/each}
<button onclick={add}>Add a log entry</button>
