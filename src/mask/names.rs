//! What the name of a variable, flag, header or key says about its value.
//!
//! A name is read as words, so that `DB_PASSWORD_PROD`, `dbPassword` and `db.password.1` are alike. Its last telling
//! word decides, unless a later word shows that the value only describes the secret, as in `passwordFile`.

use super::words::{self, is_among};

/// What a name says that its value is, from the faintest sign to the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    /// A secret only if it looks random: the value of `key` may as well be a label's name.
    Maybe,
    /// A secret, or the name of a Secret.
    SecretOrName,
    /// A secret that a machine made, and so not a word.
    Token,
    /// A secret that a person may have chosen, and so anything at all.
    Password,
}

/// Every telling name holds one of these.
pub const HINTS: &[&str] = &[
    "pass",
    "pw",
    "psk",
    "pin",
    "secret",
    "token",
    "cred",
    "key",
    "auth",
    "sig",
    "bearer",
    "cookie",
    "jwt",
    "salt",
    "pepper",
    "sess",
    "dsn",
    "stringdata",
    "securejson",
    "assertion",
    "otp",
    "_pat",
    "code=",
    "licen",
];

/// Words after which a name is about a secret and does not hold one.
const DESCRIBING: &str = "name names namespace ref refs reference selector file files filename path paths dir directory \
    folder location mount volume url uri endpoint host hostname server address addr port id ids uid arn type kind class provider \
    source store backend driver method mode scheme format encoding algorithm alg version policy length len size count \
    limit min max ttl age timeout interval period duration lifetime seconds minutes hours days ms expiry expires \
    expiration time at enabled enable disabled required optional user username email issuer audience scope scopes \
    header field label labels annotation annotations prefix template command cmd stdin error err status reason message \
    controller manager operator service review reviews request authentication encryption rotation usage usages \
    checksum description image role database region bucket project go resource subresource verb";
/// Words before `key` that make it a credential.
const SECRET_KEYS: &str = "api access account private priv secret client license licence encryption encrypt signing \
    master auth certificate app application shared session subscription service admin deploy ssh tls ssl hmac aes \
    unseal storage consumer integration";
/// Words before `key` that make it an index, or public.
const OPEN_KEYS: &str = "public pub topology label cache partition sort foreign idempotency object map host annotation";
/// What ends in `pass` and is no password: words of the language, and a web server's way to name its upstream.
const OTHER_PASSES: &str = "by com sur tres over under multi encom proxy fastcgi uwsgi scgi grpc first second";
/// Words before `secret` that say what it is a secret of. Otherwise it may be the Kubernetes kind.
const SECRET_OWNERS: &str = "client app api jwt shared session cookie signing hmac consumer access oauth key";

/// Whether a variable, flag or key of this name is likely to hold a secret.
pub fn is_secret_name(name: &str) -> bool {
    holds(name) > Some(Holds::Maybe)
}

/// Whether the name is of a fact about something, such as its path or its type.
pub fn describes(name: &str) -> bool {
    words::split(name).last().is_some_and(|word| is_among(word, DESCRIBING))
}

/// Whether the name's last word tells, as in `db-password` and not in `password-reset-job`.
pub fn ends_tellingly(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let last = words::split(name).last().unwrap_or_default();
    lower.ends_with("_id") || lower.ends_with("keyid") || word_holds(&last.to_ascii_lowercase(), "").is_some()
}

/// What the name says of its value, if anything.
pub fn holds(name: &str) -> Option<Holds> {
    // An object's name may end in any letters: `till-7rpw2`.
    if name.rsplit_once('-').is_some_and(|(_, suffix)| words::is_generated(suffix)) {
        return None;
    }
    let is_variable = name.contains('_') && !name.contains(|letter: char| letter.is_ascii_lowercase());
    let mut found = None;
    let mut previous = String::new();
    for word in words::split(name) {
        let word = word.to_ascii_lowercase();
        found = match (previous.as_str(), word.as_str()) {
            // Vault's and AWS's ids are halves of a login, and a session's id is the whole of one.
            ("secret" | "session", "id") => Some(Holds::Token),
            ("key", "id") if found == Some(Holds::Token) => found,
            ("webhook" | "hook", "url" | "uri") | ("connection", "string") => Some(Holds::Maybe),
            // Grafana keeps all that is secret about a data source in `secureJsonData`.
            ("string", "data") | ("secure", "json") => Some(Holds::Token),
            // `existingSecretPasswordKey` names a key of a Secret, where `secretKey` is one.
            ("password" | "token", "key") => Some(Holds::Maybe),
            (_, "key") if is_variable && !is_among(&previous, OPEN_KEYS) => Some(Holds::Token),
            (_, "secret") if is_variable => Some(Holds::Token),
            (_, "pat") if is_variable => Some(Holds::Token),
            _ => match word_holds(&word, &previous) {
                Some(own) if own == Holds::Maybe => found.max(Some(own)),
                Some(own) => Some(own),
                None if found.is_none() || is_among(&word, DESCRIBING) => None,
                // `token` and `secret` are in the names of many components, where `password` is not.
                None if is_variable || found == Some(Holds::Password) => found,
                None if is_among(&word, "value string data base b text plain raw hash") => found,
                None if is_among(&previous, "auth authorization key keys sig pin cookie webhook session assertion") => {
                    None
                }
                None => Some(Holds::Maybe),
            },
        };
        previous = word;
    }
    // `InvalidPassword` is an error's code.
    if words::split(name).next().is_some_and(|first| is_among(first, "invalid expired missing")) {
        return found.min(Some(Holds::Maybe));
    }
    found
}

/// The same for one word in small letters, which may be several run together, as in `pgpassword`.
fn word_holds(word: &str, previous: &str) -> Option<Holds> {
    let qualifier = |ending: &str| word.strip_suffix(ending).map(|own| if own.is_empty() { previous } else { own });
    if let Some(before) = qualifier("pass") {
        return (!is_among(before, OTHER_PASSES)).then_some(Holds::Password);
    }
    for stem in ["password", "passwd", "passphrase", "passcode"] {
        if let Some((_, after)) = word.split_once(stem) {
            return (after != "less" && !is_among(after, DESCRIBING)).then_some(Holds::Password);
        }
    }
    if word.ends_with("pwd") || word.ends_with("pw") || word == "psk" || word == "masterauth" {
        return Some(Holds::Password);
    }
    if let Some(before) = qualifier("secret").or(qualifier("secrets")) {
        return Some(if is_among(before, SECRET_OWNERS) { Holds::Token } else { Holds::SecretOrName });
    }
    if let Some(before) = qualifier("key").or(qualifier("keys")) {
        let ends_as_secret = word.len() > "key".len() && SECRET_KEYS.split(' ').any(|own| before.ends_with(own));
        if ends_as_secret || is_among(before, SECRET_KEYS) {
            return Some(Holds::Token);
        }
        return (!is_among(before, OPEN_KEYS)).then_some(Holds::Maybe);
    }
    if word.ends_with("token") || word.ends_with("sessionid") || word.ends_with("sessid") {
        return Some(Holds::Token);
    }
    match word {
        "credential" | "credentials" | "creds" | "cred" => Some(Holds::SecretOrName),
        "signature" | "authorization" | "bearer" | "cookie" | "jwt" | "salt" | "pepper" | "otp" | "totp" => {
            Some(Holds::Token)
        }
        "dockerconfigjson" | "dockercfg" | "netrc" | "userlist" => Some(Holds::Token),
        "auth" | "session" | "assertion" | "tokens" | "sig" | "pin" | "dsn" | "webhook" | "license" | "licence" => {
            Some(Holds::Maybe)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_telling_word_counts_wherever_it_stands() {
        for name in "SMTP_PASSWORD_EU smtpPass LDAPPWD rootpw x-api-key MAPS_KEY SECRET_KEY_BASE client-key-data \
            SecretString _authToken AWS_ACCESS_KEY_ID API_TOKEN_2 secret_id .dockerconfigjson awssecretkey"
            .split(' ')
        {
            assert!(is_secret_name(name), "{name}");
        }
    }

    #[test]
    fn a_name_that_describes_a_secret_does_not_hold_one() {
        for name in "passwordFile secretName secretKeyRef TOKEN_URL PASSWORD_MIN_LENGTH bypass proxy_pass topologyKey \
            tokenizer author passed PUBLIC_KEY rbac.authorization.k8s.io token_manager.go passwordless AUTH_MODE"
            .split(' ')
        {
            assert_eq!(holds(name), None, "{name}");
        }
    }
}
