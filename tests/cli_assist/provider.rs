//! A provider on loopback that answers from a script, and records what it is sent.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};

/// The bytes of one response.
#[derive(Clone)]
pub struct Line {
    response: String,
    then_hangs: bool,
}

pub struct Request {
    /// The request line and the headers, in lower case.
    pub head: String,
    pub body: Value,
}

pub struct Scripted {
    pub address: String,
    received: Receiver<Request>,
}

impl Scripted {
    /// The script's last line answers all further requests.
    pub fn start(script: impl IntoIterator<Item = Line>) -> Self {
        let script: Vec<Line> = script.into_iter().collect();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/v1", listener.local_addr().unwrap());
        let (record, received) = channel();
        std::thread::spawn(move || {
            let mut hanging = Vec::new();
            for (number, connection) in listener.incoming().enumerate() {
                let mut connection = connection.unwrap();
                let line = &script[number.min(script.len() - 1)];
                let _ = record.send(read_request(&connection));
                // The client may leave before the end of a long answer.
                let _ = connection.write_all(line.response.as_bytes());
                hanging.extend(line.then_hangs.then_some(connection));
            }
        });
        Self { address, received }
    }

    /// Those that have come since the last look.
    pub fn requests(&self) -> Vec<Request> {
        self.received.try_iter().collect()
    }

    pub fn await_request(&self) -> Request {
        self.received.recv().unwrap()
    }
}

fn read_request(connection: &TcpStream) -> Request {
    let mut reader = BufReader::new(connection);
    let lines = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let head = lines.collect::<Vec<_>>().join("\n").to_lowercase();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
    let mut body = vec![0; length.parse().unwrap()];
    reader.read_exact(&mut body).unwrap();
    Request { head, body: serde_json::from_slice(&body).unwrap() }
}

impl Request {
    /// The tools' results in a chat completion's request.
    pub fn results(&self) -> Vec<&str> {
        let results = self.body["messages"].as_array().unwrap().iter().filter(|message| message["role"] == "tool");
        results.map(|message| message["content"].as_str().unwrap()).collect()
    }
}

impl Line {
    pub fn then_hanging(self) -> Self {
        Self { then_hangs: true, ..self }
    }
}

pub fn response(status: u16, headers: &[&str], body: &str) -> Line {
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    Line { response: format!("HTTP/1.1 {status} -\r\nconnection: close\r\n{headers}\r\n{body}"), then_hangs: false }
}

pub fn silence() -> Line {
    Line { response: String::new(), then_hangs: true }
}

pub fn json(body: &Value) -> Line {
    response(200, &["content-type: application/json"], &body.to_string())
}

/// It asks for no wait, which keeps the tests quick.
pub fn error(status: u16, message: &str) -> Line {
    response(status, &["retry-after: 0"], &json!({ "error": { "message": message } }).to_string())
}

/// Server-sent events, each named after its `type`.
pub fn events(events: &[Value]) -> Line {
    let event = |data: &Value| {
        let text = data.as_str().map_or_else(|| data.to_string(), str::to_owned);
        format!("event: {}\ndata: {text}\n\n", data["type"].as_str().unwrap_or("message"))
    };
    response(200, &["content-type: text/event-stream"], &events.iter().map(event).collect::<String>())
}

pub fn says(text: &str) -> Line {
    json(&json!({ "choices": [{ "message": { "role": "assistant", "content": text }, "finish_reason": "stop" }] }))
}

/// A chat completion of 100 tokens, with these tools and arguments.
pub fn calls(calls: &[(&str, String)]) -> Line {
    let calls = calls.iter().enumerate().map(|(number, (name, arguments))| {
        json!({ "id": format!("c{number}"), "type": "function", "function": { "name": name, "arguments": arguments } })
    });
    json(&json!({
        "choices": [{ "message": { "tool_calls": Vec::from_iter(calls) }, "finish_reason": "tool_calls" }],
        "usage": { "prompt_tokens": 90, "completion_tokens": 10 },
    }))
}

pub fn reads(path: &str) -> Line {
    calls(&[("read_file", json!({ "path": path }).to_string())])
}

pub fn proposes(reason: &str) -> Line {
    let evidence = json!([{ "file": "a.py", "lines": "2", "contains": "subprocess.run" }]);
    let arguments = json!({ "criterion": "C4", "parameter": "S", "evidence": evidence, "reason": reason });
    calls(&[("propose_evidence", arguments.to_string())])
}
