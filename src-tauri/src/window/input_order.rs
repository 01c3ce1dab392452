//! Keeps keys and clicks in the order in which they were made.
//!
//! WebKit has one queue for keys and another for the mouse, and sends the page one event of each at a time. While the
//! page is busy, a click overtakes the keys before it, which then run as shortcuts or land in another field. Keys can
//! overtake a click too. So an event of one device is held here until the page has had all those of the other.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gtk::gdk::{Event, EventType};
use gtk::gio::Cancellable;
use gtk::glib::{self, Propagation};
use gtk::prelude::WidgetExt;
use webkit2gtk::{WebView, WebViewExt};

#[derive(Clone, Copy, PartialEq)]
enum Device {
    Keyboard,
    Mouse,
}

#[derive(Default)]
struct Traffic {
    /// The device whose events may still be in WebKit's queue.
    busy: Option<Device>,
    /// WebKit does not tell when its queue is empty. But it gets one event further with each script that it answers.
    answers_needed: usize,
    /// The time and code of each key in that queue. One that the page ignores comes by again, and must not be held.
    presses: Vec<(u32, Option<u16>)>,
    held: VecDeque<Event>,
}

pub fn keep(view: &WebView) {
    let traffic = Rc::new(RefCell::new(Traffic::default()));
    view.connect_event(move |view, event| {
        let was_idle = traffic.borrow().busy.is_none();
        let propagation = traffic.borrow_mut().admit(event);
        if was_idle && traffic.borrow().busy.is_some() {
            let (view, traffic) = (view.clone(), traffic.clone());
            // WebKit has yet to get this event, and the first script must come after it.
            glib::spawn_future_local(async move { await_page(&view, traffic) });
        }
        propagation
    });
}

fn await_page(view: &WebView, traffic: Rc<RefCell<Traffic>>) {
    let same_view = view.clone();
    // A failure counts as an answer, so that nothing is held for ever.
    view.evaluate_javascript("0", None, None, Cancellable::NONE, move |_| {
        traffic.borrow_mut().answers_needed -= 1;
        if traffic.borrow().answers_needed > 0 {
            return await_page(&same_view, traffic);
        }
        for event in traffic.take().held {
            same_view.event(&event);
        }
    });
}

impl Traffic {
    fn admit(&mut self, event: &Event) -> Propagation {
        use EventType::*;
        let kind = event.event_type();
        let press = (event.time(), event.keycode());
        let (device, answers) = match kind {
            KeyPress if self.presses.contains(&press) => return Propagation::Proceed,
            KeyPress | KeyRelease => (Device::Keyboard, 1),
            // Two moves can be ahead of it: one that is on its way, and all the later ones merged.
            ButtonPress | DoubleButtonPress | TripleButtonPress | ButtonRelease => (Device::Mouse, 3),
            MotionNotify if !self.held.is_empty() => return self.hold(event),
            _ => return Propagation::Proceed,
        };
        if !self.held.is_empty() || self.busy.is_some_and(|busy| busy != device) {
            return self.hold(event);
        }
        self.busy = Some(device);
        self.answers_needed += answers;
        if kind == KeyPress {
            self.presses.push(press);
        }
        Propagation::Proceed
    }

    fn hold(&mut self, event: &Event) -> Propagation {
        // GDK tells of a second click twice. WebKit drops the plain press by looking ahead, which it cannot do here.
        if matches!(event.event_type(), EventType::DoubleButtonPress | EventType::TripleButtonPress) {
            self.held.pop_back_if(|last| last.event_type() == EventType::ButtonPress);
        }
        self.held.push_back(event.clone());
        Propagation::Stop
    }
}
