//! `vsexam practice` on a free loopback port, and a connection to it that stays open as a browser's does.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

pub struct Site {
    server: Child,
    pub address: SocketAddr,
}

pub struct Connection(BufReader<TcpStream>);

impl Site {
    pub fn start(options: &[&str]) -> Site {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vsexam"));
        command.args(["practice", "--listen", "127.0.0.1:0"]).args(options);
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(server.stdout.take().unwrap()).lines().next().expect("an address").unwrap();
        Site { server, address: url.trim_start_matches("http://").trim_end_matches('/').parse().unwrap() }
    }

    pub fn connect(&self) -> io::Result<Connection> {
        let stream = TcpStream::connect(self.address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(Duration::from_secs(120)))?;
        Ok(Connection(BufReader::new(stream)))
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// A GET, or with a body a POST.
pub fn request(path: &str, body: Option<&Value>) -> String {
    let (method, body) = body.map_or(("GET", String::new()), |body| ("POST", body.to_string()));
    let headers = format!("host: 127.0.0.1\r\ncontent-type: application/json\r\ncontent-length: {}", body.len());
    format!("{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}")
}

impl Connection {
    /// The status and body of the response.
    pub fn send(&mut self, request: &str) -> io::Result<(u16, Vec<u8>)> {
        self.0.get_mut().write_all(request.as_bytes())?;
        let mut head = String::new();
        while self.0.read_line(&mut head)? > 2 {}
        let status = head.split(' ').nth(1).and_then(|status| status.parse().ok());
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let (status, length) = status.zip(length).ok_or_else(|| io::Error::other(format!("not a response: {head}")))?;
        let mut body = vec![0; length];
        self.0.read_exact(&mut body)?;
        Ok((status, body))
    }
}
