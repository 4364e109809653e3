# What the clients of any database or object store print, and faults that several servers share.
rules:
  - id: database-probe-connections-exhausted
    title: The database has reached its connection limit
    severity: error
    on_healthy: true
    match:
      in: [event]
      regex: '(?i)probe failed: .*(?:too many connections|too many clients already|remaining connection slots are reserved|max number of clients reached)'
    replaces: [readiness-*, liveness-*]
    explains:
      - {rules: [database-connections-exhausted], via: cluster}
    explanation: The database turns away even its own health check, so every new client is refused too.
    remedy: >-
      Find who holds the connections, with `SHOW PROCESSLIST` or pg_stat_activity, then shrink client pools or raise
      max_connections.
    examples:
      fires:
        - 'Readiness probe failed: ERROR 1040 (08004): Too many connections'
        - 'Liveness probe failed: psql: FATAL: sorry, too many clients already'
      quiet:
        - 'Readiness probe failed: connection refused'

  - id: database-connections-exhausted
    title: "The database refuses new clients: too many connections"
    severity: error
    shared: cluster
    match:
      in: [log.container]
      regex: '(?i)too many connections|too many clients already|remaining connection slots are reserved|max number of clients reached|max_user_connections. (?:resource|active connections)|no more connections allowed \(max_client_conn\)|connection refused because too many open connections'
      unless: '(?i)too many connections from'
    replaces: [database-unreachable, connect-*]
    explanation: >-
      The server is at its connection limit. Pool size times replicas is above it, or a client leaks connections.
    remedy: >-
      Find who holds them, with `SHOW PROCESSLIST` or pg_stat_activity, then shrink client pools or raise
      max_connections.
    examples:
      fires:
        - 'Error 1040: Too many connections'
        - 'FATAL: sorry, too many clients already'
        - 'FATAL: remaining connection slots are reserved for non-replication superuser connections'
        - 'ERR max number of clients reached'
        - 'FATAL: no more connections allowed (max_client_conn)'
        - 'connection refused because too many open connections: 819'
      quiet:
        - 'max_connections = 100'

  - id: database-read-only
    title: Writes fail because the database is read-only
    severity: error
    shared: cluster
    on_healthy: true
    match:
      in: [log.container]
      regex: '(?i)running with the --(?:super-)?read-only(?:=\w+)? option|cannot execute [A-Z ]+ in a read-only transaction|can''t write against a read only (?:replica|slave)|NotWritablePrimary|Failed to update database .* because the database is read-only'
      min_count: 2
    explanation: >-
      The client is connected to a replica, or the primary was switched to read-only by a failover, an operator or a
      full disk.
    remedy: >-
      Check `SELECT @@read_only` or `SELECT pg_is_in_recovery()` on that server, and that the client's address leads to
      the primary.
    examples:
      fires:
        - line: 'Error 1290: The MySQL server is running with the --read-only option so it cannot execute this statement'
          times: 2
        - line: 'ERROR: cannot execute INSERT in a read-only transaction'
          times: 2
        - line: "READONLY You can't write against a read only replica."
          times: 2
        - line: 'Failed to update database "shop" because the database is read-only.'
          times: 2
      quiet:
        - 'database system is ready to accept read-only connections'

  - id: database-login-refused
    title: >-
      The database refuses the login{% if user or user2 or user3 or user4 %} of user {{ user or user2 or user3 or user4
      }}{% endif %}: wrong credentials or no access
    severity: error
    match:
      in: [log.container]
      regex: '(?i)access denied for user ''(?P<user>[^'']*)''|password authentication failed for user (?:\\*"|'')(?P<user2>[\w.-]*\w)|login failed for user ''(?P<user3>[^'']+)''|WRONGPASS invalid username-password|NOAUTH Authentication required|(?:MongoServerError|MongoError|OperationFailure): (?:bad auth|Authentication failed)|no pg_hba\.conf entry for host|ORA-01017|(?:failed: FATAL|Exception: FATAL|server error:? \(?FATAL|pq): +role \\*"(?P<user4>[\w.-]*\w)\\*" does not exist|fe_sendauth: no password supplied|Authentication failed against database server|Exception authenticating MongoCredential|unable to authenticate using mechanism \\*"SCRAM|SCRAM-SERVER-FIRST-MESSAGE: client password must be a|is not allowed to connect to this (?:MySQL|MariaDB) server|connect to the redis server\(s\)\. There was an authentication failure'
      unless: '\d \[(?:Note|Warning)\] |\[\d+\]:? (?:\S+ )?FATAL:  |"error_severity":'
    replaces: [database-unreachable, connect-*]
    explanation: >-
      The server was reached and turned the account down. A database keeps the password it was first set up with, even
      when its Secret changes later.
    remedy: >-
      Compare the user and password that the pod gets, seen in `kubectl get pod {{ name }} -n {{ namespace }} -o yaml`,
      with the account in the database.
    examples:
      fires:
        - "Error 1045: Access denied for user 'web'@'10.1.2.3' (using password: YES)"
        - 'pq: password authentication failed for user "web"'
        - "Login failed for user 'web'."
        - 'WRONGPASS invalid username-password pair or user is disabled.'
        - 'server error: FATAL: role "web" does not exist (SQLSTATE 28000)'
        - 'psycopg2.OperationalError: fe_sendauth: no password supplied'
        - 'Error: P1000: Authentication failed against database server'
        - 'pymongo.errors.OperationFailure: Authentication failed.'
        - 'MongoSecurityException: Exception authenticating MongoCredential{mechanism=SCRAM-SHA-1}'
        - 'auth error: sasl conversation error: unable to authenticate using mechanism "SCRAM-SHA-256"'
        - 'Error: SASL: SCRAM-SERVER-FIRST-MESSAGE: client password must be a string'
        - "Host '10.1.2.3' is not allowed to connect to this MySQL server"
        - 'It was not possible to connect to the redis server(s). There was an authentication failure'
      quiet:
        - "12 [Note] Access denied for user 'monitor'@'localhost' (using password: NO)"
        - '{"record":{"error_severity":"FATAL","message":"password authentication failed for user \"web\""}}'

  - id: database-missing
    title: "Database {{ database or database2 or database3 }} does not exist on the server"
    severity: error
    match:
      in: [log.container]
      regex: '(?i)unknown database ''(?P<database>[\w.-]*\w)''|(?:FATAL|pq|error|3D000): +database \\*"(?P<database2>[\w.-]*\w)\\*" does not exist|We could not find your database: (?P<database3>[\w-]+)'
      unless: '\[\d+\]:? (?:\S+ )?FATAL:  |\d \[(?:Note|Warning)\] '
    replaces: [database-unreachable]
    explanation: >-
      The login worked, but the server has no database of that name. Images create one only on their first start with an
      empty volume.
    remedy: "Correct the name, or run `CREATE DATABASE {{ database or database2 or database3 }}`."
    examples:
      fires:
        - "Error 1049: Unknown database 'shop'"
        - 'pq: database "shop" does not exist'
        - 'Npgsql.PostgresException (0x80004005): 3D000: database "shop" does not exist'
        - 'ActiveRecord::NoDatabaseError: We could not find your database: shop.'
      quiet:
        - 'database "shop" created'

  - id: database-unreachable
    title: >-
      The application cannot connect to its database{% if outside %} at {{ outside }}, outside the cluster{% elif
      localhost %} at {{ localhost }}, in the pod itself{% elif error %}: {{ error }}{% endif %}
    severity: error
    needs: service
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)communications link failure|can''t connect to (?:MySQL |MariaDB )?server on|could not connect to server: (?:connection|no route|operation timed out)|connection to server at .* failed: (?:connection refused|connection timed out|timeout expired|no route)|check that the hostname and port are correct and that the postmaster|MongooseServerSelectionError|MongoServerSelectionError|pymongo\.errors\.ServerSelectionTimeoutError|RedisConnectionException: Unable to connect|:(?:3306|5432|6379|27017|1433): connect: connection refused|connect ECONNREFUSED \S+:(?:3306|5432|6379|27017|1433)\b|Can''t reach database server at|SQLSTATE\[HY000\] \[2002\] (?:Connection refused|Connection timed out|Operation timed out)|NpgsqlException.*Failed to connect to|Unable to connect to any of the specified MySQL hosts|error occurred while establishing a connection to SQL Server|The TCP/IP connection to the host \S+ port \d+ has failed|not possible to connect to the redis server|Error 11[013] connecting to \S+:6379|Could not connect to Redis at \S+ Connection (?:refused|timed out)|Redis::CannotConnectError|MongoTimeoutException: Timed out .*while waiting (?:for a server|to connect)|server selection error: (?:server selection timeout|context deadline exceeded)|Connect call failed \(''[^'']+'', (?:3306|5432|6379)\b'
    replaces: [connect-*]
    explanation: >-
      No connection to the database came about. The host or port in the settings is wrong, the server is down or a
      policy blocks the way.
    remedy: >-
      {% if outside %}Check that {{ outside }} is up and is the right address, and that its firewall admits the
      cluster's outgoing addresses.{% elif localhost %}In a pod, localhost is the pod itself. Give the program its
      server's Service name or, if the server is a sidecar, check that container.{% else %}Check the configured host
      and port, and that the database accepts connections from other hosts.{% endif %}
    examples:
      fires:
        - 'CommunicationsException: Communications link failure'
        - "Can't connect to MySQL server on 'db' (111)"
        - 'connection to server at "db" (10.96.4.4), port 5432 failed: Connection refused'
        - 'Connection to db:5432 refused. Check that the hostname and port are correct and that the postmaster is accepting TCP/IP connections.'
        - 'MongoServerSelectionError: Server selection timed out after 30000 ms'
        - 'dial tcp 10.96.4.4:5432: connect: connection refused'
        - 'Error: connect ECONNREFUSED 10.96.4.4:6379'
        - "Error: P1001: Can't reach database server at `db:5432`"
        - 'PDOException: SQLSTATE[HY000] [2002] Connection refused'
        - 'Npgsql.NpgsqlException (0x80004005): Failed to connect to 10.96.4.4:5432'
        - 'MySqlException (0x80004005): Unable to connect to any of the specified MySQL hosts.'
        - 'A network-related or instance-specific error occurred while establishing a connection to SQL Server.'
        - 'The TCP/IP connection to the host db, port 1433 has failed.'
        - 'RedisConnectionException: It was not possible to connect to the redis server(s).'
        - 'redis.exceptions.ConnectionError: Error 111 connecting to cache:6379. Connection refused.'
        - 'Could not connect to Redis at cache:6379: Connection refused'
        - 'Redis::CannotConnectError: Error connecting to Redis on cache:6379'
        - 'MongoTimeoutException: Timed out after 30000 ms while waiting for a server that matches'
        - 'server selection error: context deadline exceeded, current topology: { Type: Unknown }'
        - "ConnectionRefusedError: [Errno 111] Connect call failed ('10.96.4.4', 5432)"
      quiet:
        - 'connection to server at "db" (10.96.4.4), port 5432 failed: FATAL: password authentication failed for user "web"'

  - id: database-password-unset
    title: The database will not initialize without a superuser password
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)superuser password is not specified|password option is not specified|environment variable is empty or not set\. Set the environment variable ALLOW_EMPTY_PASSWORD'
    replaces: [environment-variable-missing]
    explanation: On an empty volume the image needs a password from its environment, and the variable is unset or empty.
    remedy: Set the image's password variable, such as `POSTGRES_PASSWORD` or `MYSQL_ROOT_PASSWORD`, from a Secret.
    examples:
      fires:
        - 'Error: Database is uninitialized and superuser password is not specified.'
        - '[ERROR] [Entrypoint]: Database is uninitialized and password option is not specified'
        - 'The REDIS_PASSWORD environment variable is empty or not set. Set the environment variable ALLOW_EMPTY_PASSWORD=yes'
      quiet:
        - 'database system is ready to accept connections'

  - id: database-directory-unusable
    title: >-
      The database cannot use the data directory on its volume: {% if version %}another major version wrote it{% else
      %}it has to be empty at the first start, and is not{% endif %}
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)(?P<version>database files are incompatible with server)|initdb: .*exists but is not empty|--initialize specified but the data directory has files in it'
    explanation: >-
      The volume holds data from another major version, or stray entries such as lost+found where an empty directory is
      required.
    remedy: Run the version that wrote the data, or for a new volume use a subdirectory through `subPath` or PGDATA.
    examples:
      fires:
        - 'FATAL: database files are incompatible with server'
        - 'initdb: error: directory "/data" exists but is not empty'
        - '--initialize specified but the data directory has files in it. Aborting.'
      quiet:
        - 'Database directory appears to contain a database; Skipping initialization'

  - id: database-socket-used
    title: The database client looks for a local socket, as it does when it is given no host or localhost
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)(?:OperationalError|ConnectionBad|ConnectionError|ConnectionNotEstablished)\b.*(?:Can''t connect to local (?:MySQL )?server through socket|connection to server on socket \S+ failed: No such file)|SQLSTATE\[HY000\] \[2002\] No such file or directory'
    replaces: [database-unreachable]
    explanation: >-
      No database runs in this container. The setting for the host is most likely unset or read under another name.
    remedy: Set the database host to its Service's name, or to 127.0.0.1 for a sidecar.
    examples:
      fires:
        - 'psycopg2.OperationalError: connection to server on socket "/var/run/postgresql/.s.PGSQL.5432" failed: No such file or directory'
        - "Mysql2::Error::ConnectionError: Can't connect to local server through socket '/run/mysqld/mysqld.sock' (2)"
        - 'PDOException: SQLSTATE[HY000] [2002] No such file or directory'
      quiet:
        - "mysqladmin: Can't connect to local MySQL server through socket '/tmp/mysql.sock' (2)"

  - id: database-directory-locked
    title: Another process holds the lock on the server's data directory
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)Unable to lock \S*(?:ibdata1|\.ibd|#ib_redo\d+),? error: 11\b|Can''t lock aria control file .*error: 11\b|Unable to lock the lock file: .*Resource temporarily unavailable|Failed to acquire lock on file \.lock in|Lock held by another program: \S*node\.lock'
    replaces: [search-data-path-unusable]
    explanation: >-
      Two servers use one volume. A Deployment's rolling update starts the new pod while the old one runs, or replicas
      share a claim. On NFS, a dead client's lock can linger.
    remedy: >-
      Find the other pod that mounts the claim. Use `strategy: Recreate`, or a StatefulSet with a claim for each
      replica.
    examples:
      fires:
        - '[ERROR] [MY-012574] [InnoDB] Unable to lock ./ibdata1 error: 11'
        - "[ERROR] mariadbd: Can't lock aria control file '/var/lib/mysql/aria_log_control' for exclusive use, error: 11."
        - 'DBPathInUse: Unable to lock the lock file: /data/db/mongod.lock (Resource temporarily unavailable).'
        - 'KafkaException: Failed to acquire lock on file .lock in /var/lib/kafka/data.'
        - 'LockObtainFailedException: Lock held by another program: /usr/share/elasticsearch/data/node.lock'
      quiet:
        - '[ERROR] InnoDB: Unable to lock ./ibdata1 error: 37'

  - id: migration-left-unfinished
    title: >-
      An earlier schema migration{% if version or version2 %} ({{ version or version2 }}){% endif %} failed or was cut
      short, and blocks all later ones
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)Dirty database version (?P<version>\d+)|(?:contains a|Detected) failed migration to version (?P<version2>[\d.]*\d)|found failed migrations in the target database'
    explanation: >-
      The migration tool recorded the failure in the database, and will not go on until someone has checked the schema.
      Restarting does not clear that.
    remedy: >-
      Finish or undo that migration by hand, then clear the mark with `migrate force`, `flyway repair` or `prisma
      migrate resolve`.
    examples:
      fires:
        - 'error: Dirty database version 12. Fix and force version.'
        - 'FlywayException: Schema `shop` contains a failed migration to version 4.1 !'
        - 'migrate found failed migrations in the target database, new migrations will not be applied.'
      quiet:
        - 'Successfully applied 2 migrations'

  - id: migration-history-differs
    title: The migrations in the image differ from those that were applied to the database
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)Migration checksum mismatch for migration|Detected applied migration not resolved locally|\d+ change ?sets check ?sum|Can''t locate revision identified by|InconsistentMigrationHistory: |The migration directory is corrupt, the following files are missing|was previously applied but (?:is missing|has been modified)'
    explanation: >-
      A migration was edited or removed after it ran, or the image was rolled back after a newer one had migrated the
      database.
    remedy: Run the version that last migrated this database, or restore the migration's file as it was applied.
    examples:
      fires:
        - 'Migration checksum mismatch for migration version 3'
        - 'Detected applied migration not resolved locally: 7.'
        - 'ValidationFailedException: Validation Failed: 1 changesets check sum'
        - "FAILED: Can't locate revision identified by 'a1b2c3d4e5f6'"
        - 'InconsistentMigrationHistory: Migration admin.0001_initial is applied before its dependency'
        - 'The migration directory is corrupt, the following files are missing: 002_orders.js'
        - 'migration 20260304 was previously applied but is missing in the resolved migrations'
      quiet:
        - 'Successfully validated 7 migrations'

  - id: migration-lock-held
    title: The schema migration lock is held, most likely by a pod that was killed while migrating
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)Could not acquire change log lock|Migration table is already locked|Another Kibana instance appears to be migrating the index'
    replaces: [migration-lock-awaited]
    explanation: The lock is stored in the database, and outlives the process that took it.
    remedy: >-
      Make sure that no migration is running, then release the lock, as with `liquibase release-locks` or `knex
      migrate:unlock`. Give the startup probe time for the migration.
    examples:
      fires:
        - 'LockException: Could not acquire change log lock.  Currently locked by web-0 (10.1.2.3)'
        - 'MigrationLocked: Migration table is already locked'
        - 'Another Kibana instance appears to be migrating the index. Waiting for that migration to complete.'
      quiet:
        - 'Successfully acquired change log lock'

  - id: migration-lock-awaited
    title: The application keeps waiting for Liquibase's migration lock
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)Waiting for changelog lock'
      min_count: 3
    explanation: Another pod is migrating, or one was killed while it did and left its row in DATABASECHANGELOGLOCK.
    remedy: If no migration is running, run `liquibase release-locks`.
    examples:
      fires:
        - line: 'INFO liquibase.lockservice : Waiting for changelog lock....'
          times: 3
      quiet:
        - 'Successfully released change log lock'

  - id: migration-failed
    title: >-
      Schema migration{% if migration or migration2 %} {{ migration or migration2 }}{% endif %} fails{% if error %}: {{
      error }}{% endif %}
    severity: error
    confidence: medium
    match:
      in: [log.container, status]
      regex: '(?i)(?:Migration|Script) (?P<migration>V[\d._]+__\w+\.sql) failed|Migration failed for change ?set (?P<migration2>\S*\w)|An error has occurred, (?:this and )?all later migrations canceled|A migration failed to apply\. New migrations cannot'
    explanation: The database refused a statement of the migration. Its own error is in or just after this message.
    remedy: Correct the migration, or the data or privilege that it trips over, and run it again.
    examples:
      fires:
        - 'FlywayMigrateException: Script V3__add_orders.sql failed'
        - 'Migration failed for changeset db/orders.xml::3::shop:'
        - 'StandardError: An error has occurred, this and all later migrations canceled:'
        - 'A migration failed to apply. New migrations cannot be applied before the error is recovered from.'
      quiet:
        - 'Migrating schema "public" to version "3 - add orders"'

  - id: database-schema-missing
    title: "Table {{ table or table2 }} is missing: the schema migrations have most likely not run on this database"
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)(?:UndefinedTable\w*\)?:?|ProgrammingError:|PSQLException:|pq:|42P01:|QueryFailedError:) +(?:ERROR: +)?relation \\*"(?P<table>[\w.]+)\\*" does not exist|(?:Error 1146[^:]*:|\(1146,|not found: 1146|SQLSyntaxErrorException:) \\*"?Table ''(?P<table2>[\w.-]+)'' doesn''t exist'
      unless: '(?i)databasechangelog|schema_migrations|_db_version|migration_model|Table ''mysql\.'
      level: error
    explanation: >-
      The login works, but the schema is empty or older than the application. The migration Job failed or has yet to
      run, or the application is connected to another database.
    remedy: Check the migration Job or init container, and the database name in the application's settings.
    examples:
      fires:
        - 'psycopg2.errors.UndefinedTable: relation "orders" does not exist'
        - "Error 1146 (42S02): Table 'shop.orders' doesn't exist"
      quiet:
        - 'PSQLException: ERROR: relation "public.databasechangeloglock" does not exist'

  - id: object-store-key-rejected
    title: >-
      The object store rejects the {% if unknown %}access key as unknown{% else %}request's signature: the secret key is
      most likely wrong{% endif %}
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)(?P<unknown>Access Key Id you provided does not exist|InvalidAccessKeyId\b)|signature we calculated does not match the signature you provided\. Check your (?:key|Google secret key) and signing method|\(SignatureDoesNotMatch\) when calling the \w*(?:Object|Bucket)'
    explanation: >-
      The key was rotated or mistyped, or ends in a newline. Without an endpoint setting, a key for another store is
      sent to AWS.
    remedy: Check the key pair in the Secret, and the endpoint and region that go with it.
    examples:
      fires:
        - 'InvalidAccessKeyId: The AWS Access Key Id you provided does not exist in our records.'
        - 'The request signature we calculated does not match the signature you provided. Check your key and signing method.'
        - 'An error occurred (SignatureDoesNotMatch) when calling the PutObject operation'
      quiet:
        - 'using access key id from the environment'

  - id: object-store-bucket-missing
    title: The bucket does not exist in the object store
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)The specified bucket does not exist|\bNoSuchBucket[:)<]|storage: bucket doesn''t exist'
      level: warning
    explanation: The name is wrong or the bucket was never created. Few applications create their own.
    remedy: >-
      Create the bucket, or correct its name and the endpoint. Stores other than AWS often need path-style addressing.
    examples:
      fires:
        - 'S3Error: The specified bucket does not exist'
        - 'api error NoSuchBucket: UnknownError'
        - "failed to list blocks: storage: bucket doesn't exist"
      quiet:
        - 'NoSuchBucketPolicy: The bucket policy does not exist'

  - id: object-store-wrong-region
    title: "The bucket is in another region{% if region %} ({{ region }}){% endif %} than the client is set to"
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)the region ''[\w-]*'' is wrong; expecting ''(?P<region>[\w-]+)''|bucket you are attempting to access must be addressed using the specified endpoint|BucketRegionError: incorrect region'
      level: warning
    explanation: Requests are signed for one region, and S3 accepts them only in the bucket's own.
    remedy: Set the client's region, or `AWS_REGION`, to that of the bucket.
    examples:
      fires:
        - "AuthorizationHeaderMalformed: the region 'us-east-1' is wrong; expecting 'eu-west-1'"
        - 'PermanentRedirect: The bucket you are attempting to access must be addressed using the specified endpoint.'
        - "BucketRegionError: incorrect region, the bucket is not in 'us-east-1' region"
      quiet:
        - "using region 'eu-west-1'"
