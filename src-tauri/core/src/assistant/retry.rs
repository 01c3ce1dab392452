//! When a request is made again.

use std::time::Duration;

use super::trouble::Trouble;

/// For a longer wait the run ends, and says when to come back.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// How long to wait once `tries` requests have failed, or `None` to give up.
pub(super) fn wait_before_retry(trouble: &Trouble, tries: u32) -> Option<Duration> {
    if tries >= trouble.tries() {
        return None;
    }
    let usual = match trouble {
        Trouble::OtherForm | Trouble::Silent => Duration::ZERO,
        // Such limits are mostly by the minute, which these waits add up to.
        Trouble::RateLimited { .. } => Duration::from_secs(1 << tries),
        _ => Duration::from_secs(1 << (tries - 1)),
    };
    Some(trouble.wait_asked_for().unwrap_or(usual)).filter(|wait| *wait <= LONGEST_WAIT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_double_unless_the_provider_names_one() {
        let waits = |trouble: Trouble| -> Vec<u64> {
            (1..).map_while(|tries| wait_before_retry(&trouble, tries)).map(|wait| wait.as_secs()).collect()
        };
        let limited = |seconds: Option<u64>| Trouble::RateLimited { wait: seconds.map(Duration::from_secs) };
        assert_eq!(waits(limited(None)), [2, 4, 8, 16, 32]);
        assert_eq!(waits(limited(Some(7))), [7; 5]);
        assert_eq!(waits(Trouble::Cut), [1, 2, 4]);
        assert!(waits(limited(Some(3600))).is_empty() && waits(Trouble::WrongKey).is_empty());
    }
}
