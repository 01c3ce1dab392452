import { createContext } from 'svelte';
import { call } from '../../api';
import type { CitationRepair } from '$bindings/CitationRepair';
import type { ListedProblem } from '$bindings/ListedProblem';
import type { Place } from '$bindings/Place';
import type { ProblemList } from '$bindings/ProblemList';
import { watch, type Request } from '../../shared/request.svelte';
import { location } from '../../shared/text';
import type { OpenAudit } from '../audit.svelte';
import { placeName } from '../card';

/** The audit's problems and the repairs on offer. They are asked for again when an edit could have changed them. */
export class AuditChecks {
  readonly result: Request<ProblemList>;
  /** Without notes and dismissed warnings. It is `undefined` until the first check is through. */
  readonly problems: ListedProblem[] | undefined;

  constructor(
    private readonly audit: OpenAudit,
    mayStart: () => boolean,
  ) {
    const key = $derived(audit.view.checks_key);
    this.result = watch(() => (key && mayStart() ? call('problems', { id: audit.id }) : undefined));
    this.problems = $derived(
      this.result.last?.problems.filter(({ urgency }) => !['note', 'dismissed'].includes(urgency)),
    );
  }

  problemsAt(place: Place): ListedProblem[] {
    return (this.problems ?? []).filter(isAt(place));
  }

  notesAt(place: Place): ListedProblem[] {
    return (this.result.last?.problems ?? []).filter(isAt(place)).filter(({ urgency }) => urgency === 'note');
  }

  repairAt(place: Place, evidence: number | null): CitationRepair | undefined {
    return this.result.last?.repairs.filter(isAt(place)).find((repair) => repair.evidence === evidence);
  }

  /** A repair names evidence by its index, which an edit may have changed. This finds the repair as it stands now. */
  async currentRepair(offered: CitationRepair): Promise<CitationRepair | undefined> {
    await this.audit.save();
    const checks = await this.result.settled();
    const name = ({ place, file, lines }: CitationRepair): string => `${placeName(place)} ${location(file, lines)}`;
    const alike = checks?.repairs.filter((repair) => name(repair) === name(offered)) ?? [];
    return alike.find((repair) => repair.evidence === offered.evidence) ?? alike[0];
  }
}

function isAt(place: Place): (item: { place: Place }) => boolean {
  const name = placeName(place);
  return (item) => placeName(item.place) === name;
}

export const [getChecks, setChecks] = createContext<AuditChecks>();
