import { createContext } from 'svelte';
import { api } from '../../api';
import type { Checks } from '$bindings/Checks';
import type { CitationRepair } from '$bindings/CitationRepair';
import type { Place } from '$bindings/Place';
import { watch, type Request } from '../../shared/request.svelte';
import { location } from '../../shared/text';
import type { OpenAudit } from '../audit.svelte';
import { placeName } from '../card';
import { allProblems, type ListedProblem } from '../lists/problems';

/** The audit's problems and the repairs on offer. They are checked again after each stored edit. */
export class AuditChecks {
  readonly result: Request<Checks>;
  /** `undefined` until the first check is through. */
  readonly problems: ListedProblem[] | undefined;

  constructor(
    private readonly audit: OpenAudit,
    mayStart: () => boolean,
  ) {
    this.result = watch(() => (mayStart() ? audit.view && api.checks(audit.id) : undefined));
    this.problems = $derived(this.result.last && allProblems(this.result.last, audit.view.hidden.length > 0));
  }

  get hiddenProblems(): number {
    const { checked, of_file = [] } = this.result.last ?? {};
    return (checked?.problems.length ?? 0) + of_file.length - (this.problems?.length ?? 0);
  }

  problemsAt(place: Place): ListedProblem[] {
    const name = placeName(place);
    return (this.problems ?? []).filter((problem) => placeName(problem.place) === name);
  }

  repairAt(place: Place, evidence: number | null): CitationRepair | undefined {
    const repairs = this.result.last?.checked.repairs ?? [];
    return repairs.find((repair) => repair.evidence === evidence && placeName(repair.place) === placeName(place));
  }

  /** A repair names evidence by its index, which an edit may have changed. This finds the repair as it stands now. */
  async currentRepair(offered: CitationRepair): Promise<CitationRepair | undefined> {
    await this.audit.save();
    const checks = await this.result.settled();
    const name = ({ place, file, lines }: CitationRepair): string => `${placeName(place)} ${location(file, lines)}`;
    const alike = checks?.checked.repairs.filter((repair) => name(repair) === name(offered)) ?? [];
    return alike.find((repair) => repair.evidence === offered.evidence) ?? alike[0];
  }
}

export const [getChecks, setChecks] = createContext<AuditChecks>();
