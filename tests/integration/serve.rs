//! The `plot`, `page` and `serve` commands.

use crate::common::cli::create_command;

#[test]
fn plot_writes_svg_and_rejects_invalid_options() {
    let run_plot = |extra_args: &[&str]| {
        let output =
            create_command("plot {2,4n,4n+2} --param n=5").args(extra_args).output().unwrap();
        let text = if output.status.success() { output.stdout } else { output.stderr };
        (output.status.success(), String::from_utf8(text).unwrap())
    };
    let (is_success, svg) = run_plot(&["-o", "-", "--range", "10-80", "--grey"]);
    assert!(is_success && svg.starts_with("<svg") && svg.contains("for x = 10 to 80"));
    assert!(svg.contains("<metadata><![CDATA[#n=5&range=10-80&extent=visible&grey=on]]><"));
    for (args, cause) in
        [(&["-o", "a.tiff"][..], "writes SVG"), (&["-o", "-", "--width", "9"], "900")]
    {
        let (is_success, message) = run_plot(args);
        assert!(!is_success && message.contains(cause), "{message}");
    }
}

#[cfg(not(page_built))]
#[test]
fn missing_page_error_names_rustup_command() {
    for args in ["page -o -", "serve --no-open", "--port 0 --no-open"] {
        let output = create_command(args).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8(output.stderr).unwrap().contains("rustup target add wasm32"));
    }
}

#[cfg(page_built)]
#[test]
fn two_servers_on_the_default_port_both_serve_the_page_on_loopback() {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::process::Stdio;

    let start_server = |args: &str| {
        let mut server = create_command(args).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        (server, line.split('/').nth(2).unwrap().to_owned())
    };
    let responses = [start_server("serve --no-open"), start_server("--no-open")].map(
        |(mut server, address)| {
            let mut response = String::new();
            let mut stream = std::net::TcpStream::connect(&address).unwrap();
            stream.write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();
            stream.read_to_string(&mut response).unwrap();
            server.kill().and_then(|()| server.wait()).unwrap();
            (address, response)
        },
    );
    let page = String::from_utf8(create_command("page -o -").output().unwrap().stdout).unwrap();
    for (address, response) in responses {
        assert!(address.starts_with("127.0.0.1:") && response.ends_with(&page));
    }
}
