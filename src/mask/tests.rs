//! Lines that must lose their secret, and lines that must stay as they are.

use proptest::prelude::*;

use super::{apply, find};
use crate::model::Text;

/// Has digits, so its looks help.
const MIXED: &str = "otter5canoe";
/// Could be a word, so only its place can tell.
const PLAIN: &str = "walrus";

fn masked(text: &str) -> String {
    apply(text, find(text))
}

/// Plants each secret at the `§` of each line, bare and behind a log's prefix. `¶` is a line break.
#[track_caller]
fn assert_masked(secrets: &[&str], lines: &str) {
    let mut leaks = Vec::new();
    for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let prefixes: &[&str] = if line.contains('¶') { &[""] } else { &["", "2026-01-02T03:04:05Z ERROR "] };
        for secret in secrets {
            for prefix in prefixes {
                let shown = masked(&format!("{prefix}{}", line.replace('§', secret).replace('¶', "\n")));
                if shown.contains(secret) {
                    leaks.push(shown);
                }
            }
        }
    }
    assert!(leaks.is_empty(), "{leaks:#?}");
}

#[track_caller]
fn assert_kept(lines: &str) {
    let mut spoiled = Vec::new();
    for line in lines.lines().map(str::trim) {
        for prefix in ["", "2026-01-02T03:04:05Z ERROR "] {
            let line = format!("{prefix}{}", line.replace('¶', "\n"));
            if masked(&line) != line {
                spoiled.push(masked(&line));
            }
        }
    }
    assert!(spoiled.is_empty(), "{spoiled:#?}");
}

#[test]
fn fields_of_a_multipart_form() {
    assert_masked(
        &[MIXED, PLAIN],
        r#"
        Content-Disposition: form-data; name="password"¶¶§¶--edge--
        Content-Disposition: form-data; name="api_key"¶Content-Type: text/plain¶¶§
        form-data; name="user"¶¶ann¶--edge¶Content-Disposition: form-data; name="password"¶¶two¶§¶--edge
        form-data; name="user"¶¶¶--edge¶Content-Disposition: form-data; name="password"¶¶§¶--edge
        body="--edge\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\n§\r\n--edge--"
        Content-Disposition: form-data; name="password"\r\n\r\n§\r\n--edge
        Content-Disposition: form-data; name="password" § --edge
        "#,
    );
    assert_kept(r#"Content-Disposition: form-data; name="city"¶¶Lyon¶--edge--"#);
}

#[test]
fn assignments_in_any_language() {
    assert_masked(
        &[MIXED, PLAIN],
        r#"
        export PGPASSWORD=§
        MQ_PASS_EU=§ MQ_HOST=mq
        ADMINPWD="two § words"
        STRIPE_KEY=§
        java -Dtrust.store.password=§ -jar a.jar
        helm install --set auth.rootPassword=§,auth.user=a
        smtp_password: §
        Password: §
        login with password: §
        password = "§"
        password := "§"
        PASSWORD=x;§
        PASSWORD=x,§
        PASSWORD=(x)§
        PASSWORD=x"§
        PASSWORD=${PASSWORD:-§}
        Server=db;Uid=a;Pwd=x §;Database=b
        Driver={x};PWD={a;§};UID=b
        AccountName=a;AccountKey=§==;EndpointSuffix=b
        //npm.example/:_authToken=§
        {'user': 'a', 'passwd': u'§'}
        Login(user='a', password=SecretStr('§'))
        {:api_key=>"§"}
        {"token"=>"§"}
        ["password"]=> string(6) "§"
        define('DB_PASSWORD', '§');
        env["API_TOKEN"] = "§"
        config.setPassword("§")
        Account{name=a, password=§}
        Login { password: Some("§") }
        Login[password=Optional[§]]
        &{User:a Password:§ Host:b}
        main.Config{Token:"§"}
        map[X-Api-Key:[§] Accept:[*/*]]
        http.Header{"Authorization":[]string{"Bearer §"}}
        {"password": ["§"]}
        {"password" : "a\"§"}
        {"credentials":{"user":"a","phrase":"§"}}
        <db:Password>a §</db:Password>
        <password><![CDATA[§]]></password>
        password={noop}§
        "#,
    );
}

#[test]
fn names_and_values_in_pairs() {
    assert_masked(
        &[MIXED, PLAIN],
        r#"
        {Name:API_TOKEN Value:§ ValueFrom:nil}
        v1.EnvVar{Name:"MQ_PASS", Value:"§"}
        {"value":"§","name":"MQ_PASS"}
        {'key': 'password', 'value': '§'}
        {"ParameterKey":"AdminPassword","ParameterValue":"§"}
        map[name:MQ_PASS value:§]
        EnvVar(name=MQ_PASS, value=§)
        <property name="password" value="§"/>
        <entry key="db.password">§</entry>
        <name>db.password</name><value>§</value>
        - value: §¶  name: MQ_PASS
        - name: MQ_PASS¶  value: |¶    §¶
        "#,
    );
    assert_masked(&[MIXED], "Env:[{MQ_PASS § nil}]\n[\"token\", \"§\"]");
}

#[test]
fn escaped_text() {
    assert_masked(
        &[MIXED, PLAIN],
        r#"
        body="{\"password\":\"§\"}"
        "{\"body\":\"{\\\"token\\\": \\\"§\\\"}\"}"
        msg="env PASSWORD=\"§\""
        {"config":"a: 1\npassword: §\n"}
        {\u0022password\u0022:\u0022§\u0022}
        next=%2Flogin%3Fpassword%3D§%26a%3Db
        q=%7B%22token%22%3A%22§%22%7D
        u=redis%3A%2F%2Fa%3A§%40cache
        {&quot;password&quot;:&quot;§&quot;}
        user%5Bpassword%5D=§&a=b
        "amqp:\/\/a:§@mq"
        "#,
    );
}

#[test]
fn addresses_and_headers() {
    assert_masked(
        &[MIXED, PLAIN],
        r#"
        redis://:§@cache:6379
        mongodb+srv://a:x#y?§@db/x
        mysql://a:p@§@db
        amqp://a:12/§@mq
        https://a:it's§@git.example/r
        a:§@tcp(db:3306)/x
        jdbc:oracle:thin:a/§@db:1521/x
        GET /a?b=1&access_token=§
        GET /a?key=§
        Authorization: Bearer §
        Proxy-Authorization: Digest username="a", response="§"
        Cookie: theme=dark; sid=§
        X-Vault-Token: §
        https://api.telegram.org/bot12:§/send
        https://hooks.slack.com/services/T0/B0/§
        "#,
    );
    assert_masked(
        &[MIXED],
        r#"
        https://§:x-oauth-basic@git.example/r
        proxy a:§@proxy.example:3128
        https://discord.com/api/webhooks/12/§
        https://chat.example/hooks/§
        https://f.example/api/run?code=§
        authorization="Splunk §"
        sent Bearer § to a
        "#,
    );
}

#[test]
fn commands() {
    assert_masked(
        &[MIXED, PLAIN],
        r#"
        run --db-password § --port 1
        run --password '-x §'
        [run --client-secret §]
        ["mysqldump", "-u", "a", "-p§"]
        mysql -h db -p'a §'
        ['redis-cli', '-a', '§', 'ping']
        docker login -u a -p § r.example
        sshpass -p§ ssh a
        ldapsearch -D cn=a -w §
        sqlcmd -U sa -P "§"
        curl -sSu a:§ https://a.example
        smbclient -U a%§ //files/x
        htpasswd -Bbn a §
        openssl pkcs12 -passin pass:§
        rabbitmqctl add_user a §
        echo § | helm registry login --password-stdin
        CREATE USER a IDENTIFIED BY '§'
        ALTER ROLE a PASSWORD '§'
        args:¶- --token¶- §¶
        "#,
    );
}

#[test]
fn files() {
    assert_masked(
        &[MIXED, PLAIN],
        r#"
        masterauth §
        user a on >§ ~*
        machine a.example login a password §
        *:*:*:a:§
        a:$apr1$salt$§
        [db]¶password = two § words¶
        rootpw §¶
        user a¶password §¶
        secrets:¶  mail: §¶other: 1
        password: >-¶  §¶
        credentials:¶- a§ b¶
        kind: Secret¶data:¶  url: §¶
        {"data":{"url":"§"},"kind":"Secret"}
        {"stringData":{"motto":"§"}}
        "#,
    );
    assert_masked(&[MIXED], "{\"auths\":{\"r.example\":{\"auth\":\"§\"}}}\napi_keys:¶- §¶");
}

#[test]
fn sentences() {
    assert_masked(
        &[MIXED],
        r#"
        the admin password is §
        invalid token: §
        invalid API key: §
        invalid password: § for user a
        token § has expired
        the client secret is §.
        password for admin: §
        ERR unknown command AUTH §
        AUTH default §
        wrong API key supplied: §
        a one-time password was made for ann: §
        the password [§] is wrong
        password: my §
        data[password]: Invalid value: "§"
        auth=('ann', '§')
        GRAPH_AUTH=ann/§
        postgres://ann:two §@db/x
        parse "postgres://ann:§": invalid port ":§" after host
        kubectl create secret generic a --from-literal=b=§ --from-literal=c=§
        s:8:"password";s:11:"§";
        <a:Password Type="text">§</a:Password>
        {"op":"add","path":"/data/password","value":"§"}
        "#,
    );
}

#[test]
fn tokens_with_a_shape() {
    // Built here, so that no scanner takes this file for a leak.
    let body = "Ab1".repeat(12);
    for prefix in ["ghp_", "glpat-", "xoxb-1-", "sk-proj-", "sk_live_", "hvs.", "npm_", "hf_", "sha256~", "eyJhbGci."] {
        assert_eq!(&*Text::new(&format!("got {prefix}{body} here")), "got *** here");
    }
}

#[test]
fn what_stands_around_a_secret_stays() {
    for (line, shown) in [
        ("dial mysql://app:p@ss@db:3306/x", "dial mysql://app:***@db:3306/x"),
        ("DB_PASSWORD=hunter2 rejected", "DB_PASSWORD=*** rejected"),
        (r#"body {\"api_key\": \"two words\"} sent"#, r#"body {\"api_key\": \"***\"} sent"#),
        ("run --token abcdef.0123456789abcdef --v 2", "run --token *** --v 2"),
        ("Authorization: Basic dXNlcjpwYXNz", "Authorization: Basic ***"),
        ("mysqladmin ping -uroot -phunter2 -h db", "mysqladmin ping -uroot -p*** -h db"),
        ("redis-cli -h r -a hunter2 ping; curl -su me:hunter2 x", "redis-cli -h r -a *** ping; curl -su me:*** x"),
        ("GET /o?sv=1&sig=abc%2F&se=2", "GET /o?sv=1&sig=***&se=2"),
        ("-----BEGIN EC PRIVATE KEY-----\nabc\n-----END EC", "-----BEGIN EC PRIVATE KEY-----***-----END EC"),
        ("failed to get token: error password=abc", "failed to get token: error password=***"),
        ("{Name:PASSWORD,Value:abc,ValueFrom:nil,}", "{Name:PASSWORD,Value:***,ValueFrom:nil,}"),
        ("auth:\n  user: ann\n  password: abc\nport: 1", "auth:\n  user: ann\n  password: ***\nport: 1"),
    ] {
        assert_eq!(masked(line), shown);
    }
}

#[test]
fn errors_about_secrets_keep_their_meaning() {
    assert_kept(
        r#"
        failed to fetch anonymous token: unexpected status: 403 Forbidden
        cannot refresh token: oauth2: server response lacks access_token
        cannot refresh token: Post "https://sso.example/token": EOF
        cannot parse token: square/go-jose: compact JWS format must have three parts
        fetching token: 401 Unauthorized
        fetching token: status=503
        fetching credentials: NoCredentialProviders: no valid providers in chain
        fetching credentials: AccessDenied
        bad token: signature mismatch
        token: revoked
        bad password: too short
        invalid password: minimum length 12
        reading password: inappropriate ioctl for device
        reading password: EOF
        checking password: crypto/bcrypt: hashedSecret too short
        open /var/run/secrets/kubernetes.io/serviceaccount/token: no such file or directory
        syncing secret: shop/till-tls
        no such secret: mail2-login-x7k2q
        missing secret: "mail-login"
        secret db2login not found
        could not read secret: mongo7
        InvalidPassword: 28P01
        mysql exited: unknown option -port
        secret "mail": not found
        couldn't find key password in Secret shop/mail
        Access denied for user 'app'@'10.0.0.1' (using password: YES)
        password authentication failed for user "orders"
        DB_PASSWORD is not set
        DB_PASSWORD: unbound variable
        KeyError: 'DB_PASSWORD'
        either --password or --password-file must be given
        the --api-key flag is required
        Unexpected token: '}'
        Unexpected token u in JSON at position 0
        authentication failed: [invalid bearer token, service account token has expired]
        no basic auth credentials
        authorization: denied by policy
        "#,
    );
}

#[test]
fn names_and_settings_are_no_secrets() {
    assert_kept(
        r#"
        sk-inventoryprojection-0 is not ready
        secret="shop/mail-login" key="shop/till-7d9c4b6f58-x2k4q"
        secretName: mail
        {"secret":{"secretName":"mail","defaultMode":420}}
        "imagePullSecrets":[{"name":"registry"}]
        EnvVar{Name:MQ_PASS,Value:,ValueFrom:&EnvVarSource{SecretKeyRef:&SecretKeySelector{Key:password,},},}
        MQ_PASS: <set to the key 'password' in secret 'mq'> Optional: false
        PASSWORD=$(MQ_PASS) PWD=/srv/app automountServiceAccountToken=false
        --token-file=/etc/token --tls-private-key-file /etc/tls/tls.key --key=/etc/tls/tls.key
        resources: ["secrets","configmaps"]
        required: ["username","password","email"]
        token_manager.go:121] rotating
        pass=12 fail=0
        proxy_pass http://backend;
        mysql -h db -p shop
        docker run -u 1000:1000 -p 80:80 a
        Get https://r.example:5000/v2/app@sha256:01: EOF
        pulling r.example/app:v1@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        pulling r.example/secret:1.2.3 and r.example/auth:20260102
        git@git.example:shop/till.git and ssh://git@git.example/a
        https://a.example:8443/users/ann@mail.example
        Post "https://policy-webhook.ops.svc:443/validate-apps-v1alpha1-deployment?timeout=10s"
        taint {key: node.kubernetes.io/not-ready, value: true}
        "#,
    );
}

#[test]
fn what_nests_too_deep_is_masked_unread() {
    assert!(masked(&"secret: [ ".repeat(10_000)).len() < 1000);
}

proptest! {
    #[test]
    fn any_text_can_be_masked(
        parts in prop::collection::vec(
            prop::sample::select(vec![
                "password", "secret", "token", "name", "value", "Authorization", "Cookie", "data", "kind: Secret", "mysql ",
                "curl ", "-u", "-p", "://", "@", "=", ":", ": ", " ", "\n", "\"", "'", "\\", "%3D", "{", "}", "[", "]",
                "(", ")", "<", ">", ",", "|", "- ", "é", "漢", "otter5canoe", "Basic ", "\u{a0}",
            ]),
            0..24,
        )
    ) {
        let text = parts.concat();
        for span in find(&text) {
            prop_assert!(text.get(span).is_some());
        }
    }
}

#[test]
fn a_shells_line_continuation_hides_no_value() {
    assert_masked(
        &[MIXED, PLAIN],
        r"run \¶  --password \¶  §
        run --token=\¶§ --fast
        redis-cli \¶ -a \¶ §",
    );
}

#[test]
fn a_shells_complaint_about_a_variable_stays() {
    assert_kept("API_TOKEN: unbound variable\nrun.sh: line 3: DB_PASSWORD: unbound variable¶exiting");
}

#[test]
fn a_flattened_form_hides_nothing_below_its_line() {
    let text = "got form-data; name=\"password\" hunter2xq\nretrying";
    assert_eq!(super::apply(text, super::find(text)), "got form-data; name=\"password\" ***\nretrying");
}

#[test]
fn a_password_that_a_complaint_quotes_is_masked_whole() {
    let masked = |text: &str| super::apply(text, super::find(text));
    for line in [
        r#"ERROR password: changed to "§" user=ann"#,
        r#"ERROR password: too short: '§'"#,
        r#"spec.password: Invalid value: "§": must have a digit"#,
        r#"{"msg":"password: rejected \"§\" twice","user":"ann"}"#,
    ] {
        for password in ["otter", "purple otter", "ot=ter5, ca:noe"] {
            assert_eq!(masked(&line.replace('§', password)), line.replace('§', "***"));
        }
    }
    let names_a_key = r#"load password: missing key "db""#;
    assert_eq!(masked(names_a_key), names_a_key);
}

#[test]
fn a_passphrase_is_masked_to_its_end_and_no_further() {
    let masked = |text: &str| super::apply(text, super::find(text));
    for (setting, shown) in [
        ("password: this is my otter", "password: ***"),
        ("password: not all of the nine otters went down the river today", "password: ***"),
        ("db.password = no otter like mine # old", "db.password = *** # old"),
        ("secret: purple otter canoe", "secret: ***"),
        ("password: otter & canoe", "password: ***"),
        ("password=purple otter, canoe", "password=***"),
        ("password: purple otter\n  green canoe", "password: ***"),
        ("password: must love otters", "password: ***"),
        ("password: the river is long", "password: ***"),
        ("cannot set password: purple otter: too weak", "cannot set password: ***: too weak"),
        ("password: not set", "password: not set"),
        ("password: This field is required.", "password: This field is required."),
        ("password: must be at least 8 characters", "password: must be at least 8 characters"),
        ("spec.password: Required value", "spec.password: Required value"),
        ("passwd: password updated successfully", "passwd: password updated successfully"),
    ] {
        assert_eq!(masked(&format!("{setting}\nport: 80\n")), format!("{shown}\nport: 80\n"));
    }
    assert_eq!(masked(r#"{"msg":"admin password: otter canoe","a":"b"}"#), r#"{"msg":"admin password: ***","a":"b"}"#);
}
