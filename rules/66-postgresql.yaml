# PostgreSQL, and Patroni and CloudNativePG around it.
rules:
  - id: postgres-checkpoint-lost
    title: "PostgreSQL cannot recover: its last checkpoint is missing from the write-ahead log, or damaged"
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)could not locate (?:a valid|required) checkpoint record|incorrect checksum in control file'
    explanation: >-
      Files in pg_wal were deleted or lost, a copy was taken without them, or two servers wrote to the same volume.
    remedy: >-
      Copy the volume first. Rebuild a replica from the primary, or restore a backup. `pg_resetwal` is the last resort,
      and can lose data.
    examples:
      fires:
        - 'PANIC:  could not locate a valid checkpoint record'
        - 'FATAL:  incorrect checksum in control file'
      quiet:
        - 'LOG:  checkpoint starting: time'

  - id: postgres-page-damaged
    title: A PostgreSQL data file is damaged
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)invalid page in block \d+ of relation|could not read blocks? [\d.]+ in file \S+ read only \d+ of|missing chunk number \d+ for toast value'
    explanation: >-
      A page on disk is not what PostgreSQL wrote. The storage lost writes, or two servers used the volume at once.
    remedy: >-
      Check the storage, then fail over to a sound replica or restore a backup. A damaged index needs only `REINDEX`.
    examples:
      fires:
        - 'ERROR:  invalid page in block 12 of relation base/16384/2619'
        - 'ERROR:  could not read block 3 in file "base/16384/2619": read only 0 of 8192 bytes'
        - 'ERROR:  missing chunk number 0 for toast value 1234 in pg_toast_2619'
      quiet:
        - 'LOG:  invalid record length at 0/3000060: wanted 24, got 0'

  - id: postgres-wal-volume-full
    title: PostgreSQL has no disk space left for its write-ahead log
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)Detected low-disk space condition|no free disk space for WALs|could not write to (?:log )?file \\*"pg_(?:wal|xlog)/.*No space left on device'
    replaces: [volume-full]
    explanation: >-
      WAL piles up when archiving fails or an idle replication slot holds it, and the server stops once it cannot write
      more.
    remedy: >-
      Enlarge the claim, then check `pg_stat_archiver` and `pg_replication_slots`. Never delete files from pg_wal by
      hand.
    examples:
      fires:
        - '{"level":"info","msg":"Detected low-disk space condition, avoid starting the instance"}'
        - 'Error: no free disk space for WALs'
        - 'PANIC:  could not write to file "pg_wal/xlogtemp.31": No space left on device'
      quiet:
        - '{"level":"info","msg":"Checking for free disk space for WALs before starting PostgreSQL"}'

  - id: postgres-archive-not-empty
    title: The backup location already holds the WAL archive of an earlier PostgreSQL cluster
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)WAL archive check failed for server \S+ Expected empty archive|backup and archive info files exist but do not match the database'
    replaces: [postgres-archiving-fails]
    explanation: >-
      A cluster that was recreated or restored archives to the same path as before. The backup tool refuses to mix the
      two.
    remedy: Give the new cluster its own `serverName` or path in the object store.
    examples:
      fires:
        - 'ERROR: WAL archive check failed for server db: Expected empty archive'
        - 'ERROR: [028]: backup and archive info files exist but do not match the database'
      quiet:
        - 'barman-cloud-check-wal-archive checking the first wal'

  - id: postgres-archiving-fails
    title: PostgreSQL cannot archive its write-ahead log
    severity: error
    role: symptom
    match:
      in: [log.container, status]
      regex: '(?i)archive command failed with exit code|unexpected failure invoking barman-cloud-wal-archive'
    explanation: Unarchived segments stay on the volume until it is full, and no backup can be restored past them.
    remedy: Read the archive command's own error just before this, and check the backup store's address and credentials.
    examples:
      fires:
        - 'LOG:  archive command failed with exit code 1'
        - 'unexpected failure invoking barman-cloud-wal-archive: exit status 4'
      quiet:
        - 'Archived WAL file'

  - id: postgres-replica-too-far-behind
    title: The PostgreSQL replica needs write-ahead log that the primary has already removed
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)requested WAL segment \w+ has already been removed|can no longer (?:get changes from|access) replication slot'
    explanation: The replica was away for longer than the primary keeps its WAL, and cannot catch up by streaming.
    remedy: >-
      Rebuild the replica, as with `patronictl reinit` or `kubectl cnpg destroy`. A replication slot or a larger
      `wal_keep_size` prevents it.
    examples:
      fires:
        - 'FATAL:  could not receive data from WAL stream: ERROR:  requested WAL segment 000000010000000000000004 has already been removed'
        - 'ERROR:  can no longer get changes from replication slot "db_1"'
      quiet:
        - 'LOG:  started streaming WAL from primary at 0/4000000 on timeline 1'

  - id: postgres-timeline-diverged
    title: The PostgreSQL replica's history has diverged from the primary's
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)is not a child of this server''s history|on timeline \d+ is not in this server''s history|forked off current database system timeline|highest timeline \d+ of the primary is behind recovery timeline'
    explanation: >-
      After a failover this member holds changes that the new primary never got, or it read the history of another
      cluster from a shared archive.
    remedy: Check which member has the data you want. Then run `pg_rewind` on the other, or rebuild it from the primary.
    examples:
      fires:
        - "FATAL:  requested timeline 4 is not a child of this server's history"
        - "ERROR:  requested starting point 0/5000000 on timeline 2 is not in this server's history"
        - 'LOG:  new timeline 3 forked off current database system timeline 2 before current recovery point 0/50000A0'
        - 'FATAL:  highest timeline 1 of the primary is behind recovery timeline 2'
      quiet:
        - 'LOG:  selected new timeline ID: 3'

  - id: postgres-backend-killed
    title: A PostgreSQL process was killed by signal 9, most likely for memory, and the server restarted all sessions
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '\(PID \d+\) was terminated by signal 9\b'
    explanation: >-
      The kernel's OOM killer ends the largest process of a container, which here is a child. The container lives on, so
      its status shows no restart, while PostgreSQL drops every connection and runs crash recovery.
    remedy: >-
      Look for the kill in the node's `dmesg`. Raise the memory limit, or lower `shared_buffers`, `work_mem` or
      `max_connections`.
    examples:
      fires:
        - 'LOG:  server process (PID 71) was terminated by signal 9: Killed'
        - 'LOG:  client backend (PID 71) was terminated by signal 9: Killed'
      quiet:
        - 'LOG:  background worker "logical replication launcher" (PID 71) exited with exit code 1'

  - id: postgres-not-open-yet
    title: "PostgreSQL turns connections away: the database system is {{ phase }}"
    severity: warning
    role: symptom
    match:
      in: [log.container]
      regex: 'the database system is (?P<phase>starting up|in recovery mode|not yet accepting connections)'
    explanation: >-
      The server is replaying its write-ahead log after a start or a crash. It calls each refusal FATAL, though only that
      connection ends.
    remedy: >-
      Wait for the replay to finish, and give the server's startup probe time for it. If this keeps coming back, look
      for the crash before it in the server's log.
    examples:
      fires:
        - 'FATAL:  the database system is in recovery mode'
      quiet:
        - 'LOG:  database system is ready to accept connections'

  - id: postgres-other-cluster
    title: The PostgreSQL member's data belongs to another cluster than the one it tries to join
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)database system identifier differs between the primary and standby|system ID mismatch, node \S+ belongs to a different cluster'
    explanation: >-
      One side was initialized anew while the other kept its volume, or Patroni's record of the cluster outlived the
      data.
    remedy: >-
      Find which volume has the data you want. Rebuild the other members, or remove Patroni's old record with
      `patronictl remove`.
    examples:
      fires:
        - 'FATAL:  database system identifier differs between the primary and standby'
        - 'CRITICAL: system ID mismatch, node db-0 belongs to a different cluster: 7001 != 7002'
      quiet:
        - 'Database system identifier: 7001'

  - id: postgres-standby-settings-low
    title: The PostgreSQL replica has lower limits, such as max_connections, than its primary
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)(?:recovery aborted|hot standby is not possible) because of insufficient parameter settings|hot standby is not possible because \w+ = \d+ is a lower setting'
    explanation: A standby can replay the WAL only with limits at least as high as those of the server that wrote it.
    remedy: >-
      Raise the setting that the message names to the primary's value. Raise limits on replicas first, and lower them
      last.
    examples:
      fires:
        - 'FATAL:  recovery aborted because of insufficient parameter settings'
        - 'FATAL:  hot standby is not possible because max_connections = 100 is a lower setting than on the master server'
      quiet:
        - 'LOG:  entering standby mode'

  - id: postgres-wraparound
    title: PostgreSQL refuses writes to avoid transaction ID wraparound
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)is not accepting commands .*to avoid wraparound data loss'
    explanation: >-
      Vacuum has not frozen old rows in time. A long transaction, a prepared one or an idle replication slot holds it
      back.
    remedy: End what holds the oldest transaction, then run `VACUUM` in the database that the message names.
    examples:
      fires:
        - 'ERROR:  database is not accepting commands that assign new transaction IDs to avoid wraparound data loss in database "shop"'
      quiet:
        - 'LOG:  automatic aggressive vacuum to prevent wraparound of table "shop.public.orders"'

  - id: postgres-lock-file-damaged
    title: PostgreSQL's lock file was left empty or garbled by a crash
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)lock file \\*"[^"]*(?:postmaster\.pid|PGSQL\.\d+\.lock)\\*" is empty|bogus data in lock file'
    explanation: >-
      The server clears a stale lock by itself, but not one that it cannot read. A full disk or a power loss leaves one.
    remedy: Make sure that no other server uses the volume, then delete the file that the message names.
    examples:
      fires:
        - 'FATAL:  lock file "postmaster.pid" is empty'
        - 'FATAL:  bogus data in lock file "postmaster.pid": ""'
      quiet:
        - 'LOG:  could not open file "postmaster.pid": No such file or directory'

  - id: postgres-extension-missing
    title: "The PostgreSQL image lacks extension {{ extension or extension2 or extension3 }}"
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)(?:FATAL: +could not access file \\*"|could not access file \\*"\$libdir/)(?P<extension>[\w.-]+)\\*": No such file|could not open extension control file \\*"[^"]*/(?P<extension2>[\w-]+)\.control|extension \\*"(?P<extension3>[\w-]+)\\*" is not available'
    replaces: [migration-failed]
    explanation: >-
      The configuration or the schema uses an extension, or a version of one, that is not installed on the server.
    remedy: Use an image that has it, or take it out of `shared_preload_libraries`.
    examples:
      fires:
        - 'FATAL:  could not access file "timescaledb": No such file or directory'
        - 'ERROR:  could not open extension control file "/usr/share/postgresql/14/extension/postgis.control": No such file'
        - 'ERROR:  extension "vector" is not available'
      quiet:
        - 'NOTICE:  extension "vector" already exists, skipping'

  - id: postgres-image-layout-changed
    title: The volume is mounted or laid out for a PostgreSQL image older than 18
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)in 18\+, these Docker images are configured to store database data|/var/lib/postgresql/data \(unused mount/volume\)'
    explanation: >-
      From version 18 the official image keeps its data in a directory for each major version under /var/lib/postgresql.
    remedy: >-
      Mount a new volume at /var/lib/postgresql. For existing data, pin the image to the version that wrote it, or run
      `pg_upgrade`.
    examples:
      fires:
        - 'Error: in 18+, these Docker images are configured to store database data in a'
        - '/var/lib/postgresql/data (unused mount/volume)'
      quiet:
        - 'fixing permissions on existing directory /var/lib/postgresql/data ... ok'

  - id: postgres-hba-rejects
    title: >-
      PostgreSQL's pg_hba.conf does not admit user {{ user }}{% if plain %} without TLS{% endif %} from the client's
      address
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)(?:no pg_hba\.conf entry|pg_hba\.conf rejects connection) for (?:replication connection from )?host \S+ user \\*"(?P<user>[^"\\]+)\\*"(?:, database [^,]+)?(?P<plain>, (?:no encryption|SSL off))?'
      unless: '\[\d+\]:? (?:\S+ )?FATAL:  |"error_severity":'
    replaces: [database-login-refused, database-unreachable, connect-*]
    explanation: >-
      No line allows this mix of address, user, database and encryption. Many servers admit only TLS, and some clients
      retry without it after a wrong password.
    remedy: Connect with `sslmode=require`, or add a line for the pod network to pg_hba.conf.
    examples:
      fires:
        - 'pq: no pg_hba.conf entry for host "10.1.2.3", user "web", database "shop", no encryption'
        - 'FATAL: pg_hba.conf rejects connection for host "10.1.2.3", user "web", database "shop", SSL off'
      quiet:
        - '2026-03-04 10:00:00 UTC [71] FATAL:  no pg_hba.conf entry for host "192.0.2.7", user "x", database "x", no encryption'

  - id: postgres-tls-not-offered
    title: The client demands TLS, and the PostgreSQL server has it turned off
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)pq: SSL is not enabled on the server|server does not support SSL(?:, but SSL was required| connections)|PSQLException: The server does not support SSL'
    replaces: [database-unreachable]
    explanation: Some drivers require TLS unless told otherwise, and the stock image has no certificate.
    remedy: Give the server a certificate or, on a trusted network, connect with `sslmode=disable`.
    examples:
      fires:
        - 'pq: SSL is not enabled on the server'
        - 'Error: The server does not support SSL connections'
        - 'org.postgresql.util.PSQLException: The server does not support SSL.'
      quiet:
        - 'SSL connection (protocol: TLSv1.3)'

  - id: postgres-schema-denied
    title: The PostgreSQL user may not create objects in schema public
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)permission denied for schema public'
      unless: '\[\d+\]:? (?:\S+ )?ERROR:  |"error_severity":'
    replaces: [migration-failed]
    explanation: >-
      Since version 15 only the database's owner may do so by default. `GRANT ALL ON DATABASE` does not include it.
    remedy: Make the user the database's owner, or run `GRANT ALL ON SCHEMA public` for it in that database.
    examples:
      fires:
        - 'pq: permission denied for schema public'
      quiet:
        - '2026-03-04 10:00:00 UTC [71] ERROR:  permission denied for schema public at character 14'

  - id: patroni-waits-for-leader
    title: Patroni waits for a leader that does not come
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)waiting for leader to bootstrap'
      min_count: 6
    explanation: >-
      This member has no data and does not initialize any. Usually the Endpoints or ConfigMaps of an earlier cluster of
      this name still say that it is initialized.
    remedy: >-
      Check the other members with `patronictl list`. If none has data, delete the old cluster's `-config` Endpoints or
      ConfigMap.
    examples:
      fires:
        - line: 'INFO: waiting for leader to bootstrap'
          times: 6
      quiet:
        - 'INFO: trying to bootstrap a new cluster'

  - id: patroni-store-unreachable
    title: Patroni demoted the primary because it could not renew its leader lock
    severity: error
    needs: api-server
    match:
      in: [log.container, status]
      regex: '(?i)demot(?:ed|ing) self because (?:DCS is not accessible|failed to update leader lock)'
    explanation: >-
      The lock is kept in the Kubernetes API or in etcd. A primary that cannot reach that in time stops taking writes.
    remedy: >-
      Check the API server or etcd at that time. Patroni's `failsafe_mode` keeps the primary up through such outages.
    examples:
      fires:
        - 'INFO: demoted self because DCS is not accessible and I was a leader'
      quiet:
        - 'INFO: no action. I am (db-0), the leader with the lock'

  - id: harmless-postgres-routine
    title: PostgreSQL notes a client that left, or the end of its log
    severity: info
    role: harmless
    match:
      in: [log.container]
      regex: '(?i)incomplete startup packet|could not (?:receive data from|send data to) client: (?:Connection reset by peer|Broken pipe)|invalid record length at \S+ (?:wanted|expected at least) \d+, got 0|canceling autovacuum task|background worker \\*"logical replication launcher\\*" \(PID \d+\) exited with exit code 1\b'
    explanation: Port checks, clients that hang up, the end of WAL replay and each clean shutdown leave these lines.
    remedy: Nothing needs doing.
    examples:
      fires:
        - 'LOG:  incomplete startup packet'
        - 'LOG:  could not receive data from client: Connection reset by peer'
        - 'LOG:  invalid record length at 0/3000060: expected at least 24, got 0'
        - 'ERROR:  canceling autovacuum task'
        - 'LOG:  background worker "logical replication launcher" (PID 33) exited with exit code 1'
      quiet:
        - 'FATAL:  could not receive data from WAL stream: server closed the connection unexpectedly'

  - id: harmless-missing-icon
    title: A browser or crawler asked for a file that the site does not have
    severity: info
    role: harmless
    match:
      in: [log]
      regex: 'Not Found: /(?:favicon\.ico|robots\.txt)|/(?:favicon\.ico|robots\.txt)" failed \(2: '
    explanation: They ask every site for these files.
    remedy: Nothing needs doing.
    examples:
      fires:
        - 'Not Found: /favicon.ico'
        - 'open() "/srv/robots.txt" failed (2: No such file or directory)'
      quiet:
        - 'Not Found: /cart'

  - id: harmless-start-up-notice
    title: Apache or SLF4J starts with a default in place of a setting
    severity: info
    role: harmless
    match:
      in: [log]
      regex: 'AH00558: |SLF4J: Failed to load class "org\.slf4j\.impl\.Static'
    explanation: Apache guesses its own name, and SLF4J discards log messages. Both then run as usual.
    remedy: Nothing needs doing.
    examples:
      fires:
        - 'AH00558: httpd: Could not reliably determine the name'
        - 'SLF4J: Failed to load class "org.slf4j.impl.StaticLoggerBinder".'
      quiet:
        - 'AH00526: Syntax error on line 3'

