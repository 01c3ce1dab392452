//! Orders the candidates for one criterion.

use super::{Analysis, Feedback, Judged, Suggestion};

impl Analysis {
    /// The best `top` suggestions. Empty for a criterion that the rubric does not have.
    pub fn rank(&self, criterion: &str, feedback: &Feedback, top: usize) -> Vec<Suggestion> {
        let set = self.set();
        let Some(index) = set.criterion(criterion) else { return Vec::new() };
        let mut scored = Vec::new();
        for (file, source) in self.sources.iter().enumerate() {
            let links = &self.links[file];
            let is_cited = feedback.cited.iter().any(|cited| self.file(&cited.file) == Some(file));
            let is_aside = self.is_aside(file);
            let standing = f32::from(links.distance.is_some()) + 2.0 * f32::from(is_cited) - 2.0 * f32::from(is_aside);
            for hit in &source.reading(set).hits {
                let covers = |judged: &Judged| judged.file == source.path && judged.lines.contains(hit.line);
                let here = |judged: &Judged| judged.criterion.as_deref() == Some(criterion);
                if feedback.cited.iter().any(|cited| covers(cited) && here(cited))
                    || feedback
                        .dismissed
                        .iter()
                        .any(|judged| covers(judged) && (here(judged) || judged.criterion.is_none()))
                {
                    continue;
                }
                let bearings =
                    hit.rules.iter().filter_map(|&rule| Some((&set.rules[rule], set.rules[rule].bearing(index)?)));
                if let Some((rule, bearing)) = bearings.max_by_key(|(_, bearing)| bearing.weight) {
                    let shape = f32::from(hit.is_default) + f32::from(hit.in_loop) - f32::from(hit.is_definition);
                    scored.push((standing + f32::from(bearing.weight) + 0.2 * shape, source, hit, rule, bearing));
                }
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let best = scored.into_iter().take(top).enumerate();
        best.map(|(place, (_, source, hit, rule, bearing))| Suggestion {
            file: source.path.clone(),
            line: hit.line,
            lines: hit.lines,
            parameter: bearing.parameter,
            why: rule.why.clone(),
            cap: rule.cap.clone().filter(|_| rule.bearings[0].criterion == index),
            rule: rule.id.clone(),
            code: source.text.line(hit.line).unwrap_or_default().to_owned(),
            intent: hit.intent,
            strong: place < 2 && rule.weight(index) == 3,
        })
        .collect()
    }
}
