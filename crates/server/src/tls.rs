//! TLS for our clients: to PostgreSQL, and to a server behind a proxy.

use std::path::PathBuf;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};

/// Whose word for a server is taken.
#[cfg_attr(not(feature = "postgres"), allow(dead_code, reason = "only databases have the choice"))]
pub(crate) enum Trust {
    /// The system's authorities, or those in `SSL_CERT_FILE`.
    System,
    File {
        file: PathBuf,
        checks_name: bool,
    },
    /// Nobody's: the connection is encrypted, to whoever answers.
    Anybody,
}

#[derive(Debug)]
struct Verifier {
    trusted: Option<(RootCertStore, Vec<CertificateDer<'static>>)>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

pub(crate) fn client(trust: &Trust) -> Result<ClientConfig, String> {
    let (certificates, checks_name) = match trust {
        Trust::System => (Some(rustls_native_certs::load_native_certs().certs), true),
        Trust::File { file, checks_name } => {
            let read = CertificateDer::pem_file_iter(file).and_then(Iterator::collect);
            let failure = |why| format!("cannot read {}: {why}", file.display());
            (Some(read.map_err(failure)?), *checks_name)
        }
        Trust::Anybody => (None, false),
    };
    if certificates.as_ref().is_some_and(Vec::is_empty) {
        return Err("no certificate of an authority was found".to_owned());
    }
    let trusted = certificates.map(|certificates| {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(certificates.iter().cloned());
        (roots, certificates)
    });
    #[allow(deprecated, reason = "it has no post-quantum key exchange, but builds in seconds")]
    let provider = Arc::new(crypto::ring::default_provider());
    let algorithms = provider.signature_verification_algorithms;
    let builder =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let verifier = Arc::new(Verifier { trusted, checks_name, algorithms });
    let builder = builder.map_err(|why| why.to_string())?.dangerous();
    Ok(builder.with_custom_certificate_verifier(verifier).with_no_client_auth())
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if let Some((roots, certificates)) = &self.trusted {
            let (parsed, all) = (ParsedCertificate::try_from(own)?, self.algorithms.all);
            match verify_server_cert_signed_by_trust_anchor(&parsed, roots, chain, now, all) {
                // A self-signed certificate is usually marked as an authority's, which a server's
                // may not be. It passes if it is itself trusted, and its dates have passed by then.
                Err(Error::InvalidCertificate(CertificateError::Other(_))) => {
                    certificates
                        .contains(own)
                        .then_some(())
                        .ok_or(CertificateError::UnknownIssuer)?;
                }
                verdict => verdict?,
            }
            if self.checks_name {
                verify_server_name(&parsed, name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
