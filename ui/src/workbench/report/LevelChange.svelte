<!-- A rating and two levels, as improvements and the re-audit log both have. -->
<script lang="ts" module>
  import type { LogEntry } from '$bindings/LogEntry';

  export type Change = Omit<LogEntry, 'reason'>;
</script>

<script lang="ts">
  import { LEVELS, PARAMETERS } from '../card';
  import Choice from './Choice.svelte';
  import CriterionChoice from './CriterionChoice.svelte';

  let { change, onchange }: { change: Change; onchange: (part: Partial<Change>) => void } = $props();
  const levels = $derived([...new Set([...LEVELS, change.from_level, change.to_level])]);
</script>

<div class="row">
  <CriterionChoice value={change.criterion} onchoose={(criterion) => onchange({ criterion })} />
  <Choice
    label="Parameter"
    value={change.parameter}
    options={PARAMETERS}
    onchoose={(parameter) => onchange({ parameter })}
  />
  <Choice
    label="From level"
    value={change.from_level}
    options={levels}
    onchoose={(from_level) => onchange({ from_level })}
  />
  <span aria-hidden="true">→</span>
  <Choice label="To level" value={change.to_level} options={levels} onchoose={(to_level) => onchange({ to_level })} />
</div>
