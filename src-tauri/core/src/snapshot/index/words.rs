//! Names that the languages and their standard libraries give a meaning to.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

type Words = LazyLock<FxHashSet<&'static str>>;

fn set_of(words: &'static str) -> FxHashSet<&'static str> {
    words.split_ascii_whitespace().collect()
}

/// A function that needs no import. A namesake in another file is not what it means.
pub(super) fn is_built_in(name: &str) -> bool {
    static WORDS: Words = Words::new(|| {
        set_of(
            "all any append bool compile copy close delete dict eval exec fetch filter format Function \
        getattr id input int len list make map max min new next open panic print println range require run set \
        sorted str string sum type Error Ok Err Some None Request Response",
        )
    });
    WORDS.contains(name)
}

/// A type that holds another. Its methods are not the project's, and those of what it holds are.
pub(super) fn is_holder(name: &str) -> bool {
    static WORDS: Words = Words::new(|| {
        set_of(
            "Annotated Any Arc Array Awaitable BTreeMap Box Callable ClassVar Cow Dict Final HashMap \
        Iterable List Map Mapping Mutex Option Optional Partial Pin Promise Rc Readonly Record RefCell Result RwLock \
        Send Sequence Set String Sync Task Tuple Type Union Vec Weak any bool dict error int list object set str \
        string tuple type",
        )
    });
    WORDS.contains(name)
}

/// A method that gives what its receiver holds.
pub(super) fn is_unwrapping(name: &str) -> bool {
    static WORDS: Words = Words::new(|| {
        set_of(
            "as_mut as_ref bind borrow borrow_mut clone cloned context expect find first get get_mut \
        into_iter items iter iter_mut lock map_err ok ok_or ok_or_else pop read take unwrap values with_context write",
        )
    });
    WORDS.contains(name)
}

/// A call, by the end of its full name, that gives its first argument back in another form.
pub(super) fn is_wrapping(path: &str) -> bool {
    const ENDS: [&str; 9] =
        ["Box.new", "Arc.new", "Rc.new", "Mutex.new", "RwLock.new", "Some", "Ok", "promisify", "partial"];
    ENDS.iter().any(|end| path.strip_suffix(end).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')))
}

/// A method that strings, collections and the like have. A guess by this name would nearly always be wrong.
pub(super) fn is_common_method(name: &str) -> bool {
    static WORDS: Words = Words::new(|| {
        set_of(
            "Add Close Done Err Error Get Len Lock Set String Unlock Wait Write add all any append apply as_str \
        build call cancel catch clear close collect contains copy count debug decode default delete done encode entries \
        error exists extend filter find fmt forEach format from group has includes index info insert into is_empty join \
        json keys kill len length log lower map match name new next on parse push put remove replace resolve reverse \
        search send set shift slice some sort split start status strip test text then toString to_string trim update \
        upper wait warn warning",
        )
    });
    WORDS.contains(name) || is_unwrapping(name)
}
