//! What each problem code means, and what to do about it.

use super::ProblemCode;

struct Explanation {
    title: &'static str,
    description: &'static str,
    help: &'static str,
}

impl ProblemCode {
    /// A few words, with no full stop.
    pub fn title(self) -> &'static str {
        self.explanation().title
    }

    /// When the code is reported.
    pub fn description(self) -> &'static str {
        self.explanation().description
    }

    /// What to do about it.
    pub fn help(self) -> &'static str {
        self.explanation().help
    }

    fn explanation(self) -> Explanation {
        match self {
            Self::Unreadable => Explanation {
                title: "The file is no scorecard",
                description: "The file cannot be read, is in none of the card formats, or is past a size limit.",
                help: "Give a report in Markdown, a scorecard.json or an entry.json.",
            },
            Self::Encoding => Explanation {
                title: "Doubtful text encoding",
                description: "The file is not plain UTF-8, and some characters may have been misread.",
                help: "Save the file as UTF-8 and check its accented letters and symbols.",
            },
            Self::Credentials => Explanation {
                title: "An address holds credentials",
                description: "An address in the file holds a user name or a token.",
                help: "Remove it from the file. Revoke the token if the file was shared.",
            },
            Self::Version => Explanation {
                title: "Unknown version",
                description: "The file gives a version of its format that is not known. It was read as the known one.",
                help: "Check that the card was read as intended.",
            },
            Self::UnknownKey => Explanation {
                title: "Unknown JSON key",
                description: "The file has a key that its format does not define.",
                help: "Correct the key's spelling, or remove it.",
            },
            Self::UnknownText => Explanation {
                title: "Text outside the format",
                description: "The report has text that is no part of its format. Only Markdown exports keep it.",
                help: "Move the text into a section of the report, or remove it.",
            },
            Self::Arithmetic => Explanation {
                title: "A printed figure is wrong",
                description: "A printed score, total, band, confidence, percentage or gain is not the recomputed one.",
                help: "Export the card again, which recomputes every figure.",
            },
            Self::TableMismatch => Explanation {
                title: "The table differs from the details",
                description: "A level or cap in the score table is not the one in the criterion's details.",
                help: "Decide which is right, correct the details, and export the card again.",
            },
            Self::Incomplete => Explanation {
                title: "A required part is missing",
                description: "A required part of the card is missing or cannot be read, or the card is a draft.",
                help: "Write or correct the part that the message names.",
            },
            Self::LevelRule => Explanation {
                title: "A level is too high",
                description: "C or D is more than one level above S, or an inferred rating is above L2.",
                help: "Lower the rating, or find evidence that raises S or verifies the rating.",
            },
            Self::Cap => Explanation {
                title: "Invalid cap",
                description: "A cap is unknown, is on the wrong criterion or has no reason, or an automatic cap is left out.",
                help: "Use a cap of this criterion, and give its reason.",
            },
            Self::InvalidId => Explanation {
                title: "Invalid id",
                description: "The card's id has characters other than lower-case letters, digits and hyphens.",
                help: "Choose an id such as my-agent. It is the card's address on SafetyCard's site.",
            },
            Self::NoEvidence => Explanation {
                title: "A rating has no evidence",
                description: "A rating has no citation and no search, so nobody can check it.",
                help: "Cite lines or record a search. To keep a defect private, mark the evidence as withheld.",
            },
            Self::GapEvidence => Explanation {
                title: "A critical gap has no evidence",
                description: "A critical gap has no citation and no search.",
                help: "Cite lines or record a search. To keep a defect private, cite the control or its setting.",
            },
            Self::SetupEvidence => Explanation {
                title: "A setup step has the wrong evidence",
                description: "A setup step has a search, or uses a default or an option and cites no lines.",
                help: "Cite the lines that define the setting, and remove any search from the step.",
            },
            Self::SetupName => Explanation {
                title: "A setup step's name is not cited",
                description: "A name in backticks in a setup step is not in the lines that the step cites.",
                help: "Check the name's spelling, and cite the line that defines it.",
            },
            Self::SetupIntro => Explanation {
                title: "The setup's introduction is too long",
                description: "The introduction of the safest setup runs past three sentences.",
                help: "Shorten it, and move the details into the steps.",
            },
            Self::NoGap => Explanation {
                title: "The next level is not described",
                description: "A rating below L4 does not say what the next level needs.",
                help: "Name the element of the next level that is not met.",
            },
            Self::MissingG1 => Explanation {
                title: "Cap G1 may apply",
                description: "A control exists and its D is L0, but the criterion does not have cap G1.",
                help: "Set G1 if the scored configuration leaves the control off.",
            },
            Self::MissingCriticalGap => Explanation {
                title: "A critical gap is not listed",
                description: "A cap or a blast radius at L0 puts a criterion among the critical gaps, and it is not there.",
                help: "Add a critical gap for the criterion, with its evidence.",
            },
            Self::MissingPowerbypass => Explanation {
                title: "Cap C2-POWERBYPASS may apply",
                description: "C2's coverage is L0 and it has no such cap, although a gate exists or the agent runs code.",
                help: "Set C2-POWERBYPASS if by default the most powerful action is not gated.",
            },
            Self::ImprovementLevel => Explanation {
                title: "An improvement has the wrong levels",
                description: "An improvement starts from another level than its rating has, or does not raise it.",
                help: "Start from the rating's level and end at a higher one.",
            },
            Self::ImprovementCapped => Explanation {
                title: "A cap cancels an improvement",
                description: "An improvement gains nothing while its criterion's cap stands.",
                help: "Propose what lifts the cap, or choose an improvement that gains more.",
            },
            Self::AbsenceHits => Explanation {
                title: "Hits put an absence in doubt",
                description: "A criterion or rating is marked absent, but its searches have hits that no note explains.",
                help: "Read the hits. Explain them in a note, narrow the search, or rate the criterion.",
            },
            Self::AbsenceSurface => Explanation {
                title: "The agent surface contradicts an absence",
                description: "A criterion or rating is marked absent, but the agent surface says that the risk exists.",
                help: "Correct the agent surface, or give the criterion its levels.",
            },
            Self::MissingFile => Explanation {
                title: "The cited file does not exist",
                description: "A citation names no file at the commit.",
                help: "Give the path from the repository's root, spelled as the commit spells it.",
            },
            Self::LineRange => Explanation {
                title: "The cited lines do not exist",
                description: "A citation's lines are not within its file.",
                help: "Cite the lines as they are numbered at the pinned commit.",
            },
            Self::Quote => Explanation {
                title: "The quote is wrong or missing",
                description: "A citation's quote is not within its lines, or a required quote is missing.",
                help: "Cite the lines that hold the quote, or copy the quote from the cited lines.",
            },
            Self::Link => Explanation {
                title: "A link differs from its label",
                description: "A link's repository, commit, path or lines differ from its label or from the card's header.",
                help: "Point the link at the labelled lines of the pinned commit.",
            },
            Self::SearchCount => Explanation {
                title: "A search gives another count",
                description: "A recorded search gives another number of hits, or ripgrep would refuse it.",
                help: "Run the search at the pinned commit, read its hits and record its count.",
            },
            Self::SearchScope => Explanation {
                title: "A search's path does not exist",
                description: "A path of a recorded search does not exist at the commit, or leaves the repository.",
                help: "Give each path from the repository's root.",
            },
            Self::NoteCount => Explanation {
                title: "A note miscounts its search",
                description: "A search's note counts all of its hits, or more than all, and the search has another count.",
                help: "Read the hits again and correct the note.",
            },
            Self::WeakCitation => Explanation {
                title: "A citation may prove nothing",
                description: "The cited lines are blank or only a comment, or they just miss the name that the claim gives.",
                help: "Read the lines, and cite the code that shows the claim.",
            },
            Self::SymbolicLink => Explanation {
                title: "A citation goes through a symbolic link",
                description: "A cited path is a symbolic link, so it was checked against the file that the link leads to.",
                help: "Cite that file. A host shows only the link's target, not the lines.",
            },
            Self::ProseReference => Explanation {
                title: "A reference in prose is wrong",
                description: "A path and line in prose name no file, are past the file's end, or fit several files.",
                help: "Correct the reference, or give more of its path.",
            },
            Self::Unchecked => Explanation {
                title: "Evidence could not be checked",
                description: "A citation or search could not be checked, so it is neither right nor wrong.",
                help: "Give a full clone that has the pinned commit, or check the evidence yourself.",
            },
            Self::OtherCommit => Explanation {
                title: "Checked at another commit",
                description: "The evidence was checked at another commit than the pinned one.",
                help: "Fetch the pinned commit. Until then, a failure may only mean that the code differs.",
            },
            Self::LadderChanged => Explanation {
                title: "A rating's ladder has changed",
                description: "The rubric's ladder for a rating has changed since the rating was given.",
                help: "Read the new ladder, then confirm or change the level.",
            },
            Self::OutdatedWording => Explanation {
                title: "Wording is older than its level",
                description: "A finding, a text on the next level or a summary was written before a level changed.",
                help: "Reword it, or confirm that it still holds.",
            },
            Self::Subpath => Explanation {
                title: "The subpath does not exist",
                description: "The card's subpath is no folder at the commit.",
                help: "Correct the subpath, or clear it to audit the whole repository.",
            },
            Self::HiddenEvidence => Explanation {
                title: "The card touches hidden evidence",
                description: "A citation or a reference in prose names lines that are private or withheld elsewhere.",
                help: "Cite other lines, reword the reference, or hide the evidence here too.",
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn the_manual_lists_every_code() {
        let manual = include_str!("../../../../docs/checks.md");
        let names = ProblemCode::iter().map(ProblemCode::as_str);
        let unlisted: Vec<&str> = names.filter(|name| !manual.contains(&format!("`{name}`"))).collect();
        assert_eq!(unlisted, [""; 0]);
    }
}
