//! A small WebDriver client that drives headless Chromium, with both programs found on `PATH`.
//!
//! Tests that use it are marked `#[ignore = "needs Chromium"]`. Set `VSEXAM_SCREENSHOTS` to a folder to keep
//! their screenshots.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

/// WebDriver's code points for keys that type nothing.
pub const ENTER: &str = "\u{e007}";
pub const TAB: &str = "\u{e004}";

const ELEMENT_ID: &str = "element-6066-11e4-a52e-4f735466cecf";
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Browser {
    driver: Child,
    /// The address that commands are sent under.
    session: String,
    /// Holds the profile and the downloads.
    home: TempDir,
}

pub struct Element<'a> {
    browser: &'a Browser,
    id: String,
}

/// Polls until `attempt` gives something, and fails the test if it never does.
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(40));
    }
}

fn on_path(names: &[&str]) -> PathBuf {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path)
        .flat_map(|folder| names.iter().map(move |name| folder.join(name)))
        .find(|program| program.is_file())
        .unwrap_or_else(|| panic!("{} is not on PATH", names[0]))
}

/// Chromium refuses to start as root inside its sandbox; every other user keeps that protection.
fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}

/// Starts chromedriver, which listens on loopback only, on a port of its own choosing.
fn start_driver() -> (Child, u16) {
    let mut command = Command::new(on_path(&["chromedriver"]));
    let mut driver = command.arg("--port=0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
    let port = lines.find_map(|line| line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok());
    std::thread::spawn(move || lines.for_each(drop));
    (driver, port.expect("chromedriver names its port"))
}

impl Browser {
    pub fn start() -> Browser {
        let home = TempDir::new().unwrap();
        let downloads = home.path().join("downloads");
        std::fs::create_dir(&downloads).unwrap();
        let profile = format!("--user-data-dir={}", home.path().join("profile").display());
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-dev-shm-usage",
            "--hide-scrollbars",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--window-size=1280,900",
            &profile,
        ];
        flags.extend(is_root().then_some("--no-sandbox"));
        let options = json!({
            "binary": on_path(&["chromium", "chromium-browser", "google-chrome"]),
            "args": flags,
            "prefs": { "download.default_directory": downloads, "plugins.always_open_pdf_externally": true },
        });
        let wanted = json!({
            "goog:chromeOptions": options,
            "goog:loggingPrefs": { "browser": "ALL" },
            "timeouts": { "script": PATIENCE.as_secs() * 1000 },
        });
        let (driver, port) = start_driver();
        let mut browser = Browser { driver, session: format!("http://127.0.0.1:{port}/session"), home };
        let started = browser.post("", json!({ "capabilities": { "alwaysMatch": wanted } }));
        browser.session += &format!("/{}", started["sessionId"].as_str().unwrap());
        browser
    }

    fn post(&self, command: &str, body: Value) -> Value {
        let request = minreq::post(format!("{}{command}", self.session)).with_body(body.to_string());
        let response = request.with_timeout(2 * PATIENCE.as_secs()).send().expect("chromedriver answers");
        let mut reply: Value = serde_json::from_slice(response.as_bytes()).unwrap();
        assert_eq!(response.status_code, 200, "{command} with {body}: {}", reply["value"]["message"]);
        reply["value"].take()
    }

    fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.post("/goog/cdp/execute", json!({ "cmd": command, "params": parameters }))
    }

    /// Opens an address on 127.0.0.1 or a `file://` one.
    pub fn open(&self, url: &str) {
        self.post("/url", json!({ "url": url }));
    }

    /// Runs the body of a function in the page. A returned promise is awaited.
    pub fn run(&self, script: &str) -> Value {
        self.run_with(script, json!([]))
    }

    fn run_with(&self, script: &str, arguments: Value) -> Value {
        self.post("/execute/sync", json!({ "script": script, "args": arguments }))
    }

    /// What matches a CSS selector now.
    pub fn find_all(&self, selector: &str) -> Vec<Element<'_>> {
        let found = self.post("/elements", json!({ "using": "css selector", "value": selector }));
        let ids = found.as_array().unwrap().iter().map(|element| element[ELEMENT_ID].as_str().unwrap());
        ids.map(|id| Element { browser: self, id: id.to_owned() }).collect()
    }

    /// The first match of a CSS selector, waiting for it to appear.
    pub fn find(&self, selector: &str) -> Element<'_> {
        wait_for(selector, || self.find_all(selector).into_iter().next())
    }

    /// Presses keys on whatever has the focus.
    pub fn press(&self, keys: &str) {
        let strokes = keys.chars().flat_map(|key| ["keyDown", "keyUp"].map(|way| json!({ "type": way, "value": key })));
        self.act(json!({ "type": "key", "id": "keyboard", "actions": strokes.collect::<Vec<_>>() }));
    }

    fn act(&self, source: Value) {
        self.post("/actions", json!({ "actions": [source] }));
    }

    /// Sets the page's size in CSS pixels, which may be narrower than any window.
    pub fn resize(&self, width: u32, height: u32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Makes the page see a reader who prefers `light` or `dark`.
    pub fn prefer_colours(&self, scheme: &str) {
        let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
        self.devtools("Emulation.setEmulatedMedia", json!({ "features": features }));
    }

    /// Saves the whole page as `NAME.png` in the folder that `VSEXAM_SCREENSHOTS` names, if it is set.
    pub fn screenshot(&self, name: &str) {
        use base64::Engine;
        let Some(folder) = std::env::var_os("VSEXAM_SCREENSHOTS") else { return };
        let mut clip = self.devtools("Page.getLayoutMetrics", json!({}))["cssContentSize"].take();
        clip["scale"] = json!(1);
        let shot = self.devtools("Page.captureScreenshot", json!({ "captureBeyondViewport": true, "clip": clip }));
        let png = base64::engine::general_purpose::STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(Path::new(&folder).join(format!("{name}.png")), png).unwrap();
    }

    /// The errors logged since the last call: exceptions, failed requests and `console.error`.
    pub fn console_errors(&self) -> Vec<String> {
        let log = self.post("/se/log", json!({ "type": "browser" }));
        let errors = log.as_array().unwrap().iter().filter(|entry| entry["level"] == "SEVERE");
        errors.map(|entry| entry["message"].to_string()).collect()
    }

    /// Waits for a finished download with this extension.
    pub fn downloaded(&self, extension: &str) -> PathBuf {
        wait_for("a download", || {
            let mut files = std::fs::read_dir(self.home.path().join("downloads")).unwrap().flatten();
            let finished = |file: &std::fs::DirEntry| file.metadata().is_ok_and(|facts| facts.len() > 0);
            Some(
                files
                    .find(|file| file.path().extension().is_some_and(|end| end == extension) && finished(file))?
                    .path(),
            )
        })
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Ending the session closes Chromium, which would outlive its driver.
        let _ = minreq::delete(&self.session).with_timeout(20).send();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}

impl Element<'_> {
    fn run(&self, script: &str) -> Value {
        self.browser.run_with(script, json!([{ ELEMENT_ID: self.id }]))
    }

    fn scroll_into_view(&self) {
        self.run("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })");
    }

    pub fn click(&self) {
        self.scroll_into_view();
        self.browser.post(&format!("/element/{}/click", self.id), json!({}));
    }

    /// Moves the pointer over it.
    pub fn hover(&self) {
        self.scroll_into_view();
        let movement = json!({ "type": "pointerMove", "origin": { ELEMENT_ID: self.id }, "x": 0, "y": 0 });
        self.browser.act(json!({ "type": "pointer", "id": "mouse", "actions": [movement] }));
    }

    /// Types after whatever it already holds.
    pub fn type_text(&self, text: &str) {
        self.browser.post(&format!("/element/{}/value", self.id), json!({ "text": text }));
    }

    pub fn text(&self) -> String {
        self.run("return arguments[0].innerText ?? arguments[0].textContent").as_str().unwrap().to_owned()
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_client_types_clicks_downloads_and_sees_errors() {
    let browser = Browser::start();
    let page = browser.home.path().join("page.html");
    let markup = r#"<input><button onclick="this.textContent = document.querySelector('input').value; missing()">go</button>
        <a download="note.txt" href="data:text/plain,saved">save</a>"#;
    std::fs::write(&page, markup).unwrap();
    browser.open(&format!("file://{}", page.display()));
    browser.resize(360, 640);
    browser.prefer_colours("dark");
    let seen = browser.run("return [innerWidth, matchMedia('(prefers-color-scheme: dark)').matches]");
    assert_eq!(seen, json!([360, true]));

    browser.find("input").type_text("⟨a, ?⟩");
    browser.press(&format!("{TAB}{ENTER}"));
    assert_eq!(browser.find("button").text(), "⟨a, ?⟩");
    assert!(browser.console_errors().concat().contains("missing is not defined"));

    browser.find("a").hover();
    assert_eq!(browser.find_all("a:hover").len(), 1);
    browser.find("a").click();
    assert_eq!(std::fs::read_to_string(browser.downloaded("txt")).unwrap(), "saved");
    browser.screenshot("client");
}
