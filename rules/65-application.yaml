# What applications and their language runtimes print when they cannot start or go on.
rules:
  - id: wrong-architecture
    title: "Exec format error: the program is most likely built for another CPU architecture"
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)exec format error'
    explanation: >-
      The kernel does not recognise the file as a program for this machine. A script with no #! line fails the same way.
      If the image runs on other nodes of the same type, this node's copy of a layer is damaged.
    remedy: >-
      Compare `docker manifest inspect {{ image }}` with the node's kubernetes.io/arch label, and build for that
      platform.
    examples:
      fires:
        - 'exec /app/server: exec format error'
        - 'standard_init_linux.go:228: exec user process caused: exec format error'
      quiet:
        - 'invalid log format error'

  - id: interpreter-missing
    title: "The entrypoint{% if path %} {{ path }}{% endif %} cannot run: its interpreter or loader is missing"
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)(?:^|: )exec (?P<path>[./]\S*): no such file or directory|exec user process caused:? (?:\\*")?no such file or directory|bad interpreter: No such file|exec container process .*missing dynamic library|env: .(?:ba)?sh\\r.: No such file'
    explanation: >-
      The file is there, but what it needs to start is not. A script has Windows line endings or names an absent shell,
      or a glibc binary was put in a musl or scratch image.
    remedy: Run `file` on the entrypoint. Convert it to LF endings, or link it statically or use a matching base image.
    examples:
      fires:
        - 'exec /app/start.sh: no such file or directory'
        - 'standard_init_linux.go:228: exec user process caused: no such file or directory'
        - '/app/start.sh: /bin/bash^M: bad interpreter: No such file or directory'
      quiet:
        - 'open /app/extra.conf: no such file or directory'

  - id: shared-library-missing
    title: "The image lacks shared library {{ library or library2 or library3 or library4 }}"
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)error while loading shared libraries: (?P<library>[^\s:]+)|error loading shared library (?P<library2>[^\s:]+)|version .(?P<library3>GLIBC(?:XX)?_[\d.]+). not found|ImportError: (?P<library4>[^\s:]+): cannot open shared object file'
      unless: '(?i)\b(?:warn|warning|debug)\b|^W\d{4} '
    explanation: The program was linked against a library, or a version of one, that the runtime image does not have.
    remedy: List what it needs with `ldd`, then install that or build on the same base image as you run on.
    examples:
      fires:
        - 'app: error while loading shared libraries: libssl.so.3: cannot open shared object file'
        - 'Error loading shared library libstdc++.so.6: No such file or directory'
        - "app: /lib/libc.so.6: version `GLIBC_2.34' not found (required by app)"
        - 'ImportError: libGL.so.1: cannot open shared object file: No such file or directory'
      quiet:
        - 'loaded shared library libssl.so.3'

  - id: cpu-feature-missing
    title: The program needs CPU instructions that the node does not have
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)requires a CPU with AVX support|CPU does not support x86-64-v\d|illegal instruction|can only be run on AMD64 processors with v\d'
    explanation: >-
      It was built for a newer processor than the node offers. Virtual machines with a generic CPU model hide features
      such as AVX.
    remedy: >-
      Check the flags in `lscpu` on node {{ node }}, then pass the host CPU through or use a build for older processors.
    examples:
      fires:
        - 'WARNING: MongoDB 5.0+ requires a CPU with AVX support'
        - 'Fatal glibc error: CPU does not support x86-64-v2'
        - 'Illegal instruction (core dumped)'
      quiet:
        - 'This binary is optimized to use available CPU instructions'

  - id: heap-exhausted
    title: The application ran out of heap under its runtime's own limit
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)java\.lang\.OutOfMemoryError|JavaScript heap out of memory|runtime: out of memory|System\.OutOfMemoryException|allowed memory size of \d+ bytes exhausted'
      unless: '(?i)native thread|-XX:'
    replaces: [process-aborted]
    explanation: >-
      The language runtime could not allocate within its own ceiling and gave up by itself. Raising only the container's
      limit may not move that ceiling.
    remedy: >-
      Raise it within the container's limit, for example with `-XX:MaxRAMPercentage` or `--max-old-space-size`, or look
      for a leak.
    examples:
      fires:
        - 'java.lang.OutOfMemoryError: Java heap space'
        - 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory'
        - 'fatal error: runtime: out of memory'
      quiet:
        - 'JAVA_OPTS=-XX:+HeapDumpOnOutOfMemoryError'

  - id: gpu-memory-exhausted
    title: The application ran out of GPU memory
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)CUDA out of memory|CUDA error: out of memory|CUDA_ERROR_OUT_OF_MEMORY'
    explanation: The model and its batch do not fit on the device. The container's memory limit has no bearing on this.
    remedy: See what holds the device with `nvidia-smi`, then lower the batch size or use a larger GPU.
    examples:
      fires:
        - 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB'
      quiet:
        - 'CUDA device 0 selected'

  - id: shared-memory-too-small
    title: The container's /dev/shm is too small
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)insufficient shared memory \(shm\)|could not resize shared memory segment.*no space left|/dev/shm.*no space left on device'
    replaces: [bus-error, volume-full]
    explanation: Containers get 64 MiB of shared memory by default.
    remedy: "Mount an emptyDir with `medium: Memory` at /dev/shm."
    examples:
      fires:
        - 'Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm).'
        - 'could not resize shared memory segment "/PostgreSQL.1" to 8388608 bytes: No space left on device'
      quiet:
        - 'selecting dynamic shared memory implementation ... posix'

  - id: bus-error
    title: "Bus error: the process most likely used huge pages or shared memory that it was not granted"
    severity: error
    confidence: medium
    match:
      in: [log.container, status]
      regex: '(?i)\bbus error(?: \(core dumped\)|\s*$|\s{2})|exited with exit code 135|terminated by signal 7\b'
    explanation: >-
      The process touched mapped memory that the kernel could not supply. PostgreSQL does this on a node with huge pages
      when the pod requests none; a full /dev/shm is the other common reason.
    remedy: >-
      Check `grep Huge /proc/meminfo` on node {{ node }}. Request hugepages or turn them off in the application, or
      enlarge /dev/shm.
    examples:
      fires:
        - 'Bus error (core dumped)'
        - 'child process exited with exit code 135'
      quiet:
        - 'message bus error: retrying'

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
      regex: '(?i)too many connections|too many clients already|remaining connection slots are reserved|max number of clients reached|max_user_connections. (?:resource|active connections)'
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
      quiet:
        - 'max_connections = 100'

  - id: database-read-only
    title: Writes fail because the database is read-only
    severity: error
    shared: cluster
    on_healthy: true
    match:
      in: [log.container]
      regex: '(?i)running with the --(?:super-)?read-only option|cannot execute [A-Z ]+ in a read-only transaction|can''t write against a read only (?:replica|slave)|NotWritablePrimary'
      min_count: 2
    explanation: >-
      The client is connected to a replica, or the primary was switched to read-only by a failover, an operator or a
      full disk.
    remedy: >-
      Check `SELECT @@read_only` or `SELECT pg_is_in_recovery()` on that server, and that the client's address leads to
      the primary.
    examples:
      fires:
        - 'Error 1290: The MySQL server is running with the --read-only option so it cannot execute this statement'
        - 'ERROR: cannot execute INSERT in a read-only transaction'
        - "READONLY You can't write against a read only replica."
      quiet:
        - 'database system is ready to accept read-only connections'

  - id: database-login-refused
    title: >-
      The database refuses the login{% if user or user2 or user3 %} of user {{ user or user2 or user3 }}{% endif %}:
      wrong credentials or no access
    severity: error
    match:
      in: [log.container]
      regex: '(?i)access denied for user ''(?P<user>[^'']*)''|password authentication failed for user (?:\\*"|'')(?P<user2>[\w.-]*\w)|login failed for user ''(?P<user3>[^'']+)''|WRONGPASS invalid username-password|NOAUTH Authentication required|MongoServerError: (?:bad auth|Authentication failed)|no pg_hba\.conf entry for host|ORA-01017'
      unless: '(?i)\[Note\]|\[Warning\]|\[\d+\]:? (?:\S+ )?FATAL:  '
    replaces: [database-unreachable, connect-*]
    explanation: >-
      The server was reached and turned the account down. A database keeps the password it was first set up with, even
      when its Secret changes later.
    remedy: >-
      Compare the user and password that the pod gets, seen in `kubectl describe pod {{ name }} -n {{ namespace }}`,
      with the account in the database.
    examples:
      fires:
        - "Error 1045: Access denied for user 'web'@'10.1.2.3' (using password: YES)"
        - 'pq: password authentication failed for user "web"'
        - "Login failed for user 'web'."
        - 'WRONGPASS invalid username-password pair or user is disabled.'
      quiet:
        - "12 [Note] Access denied for user 'monitor'@'localhost' (using password: NO)"

  - id: database-missing
    title: "Database {{ database or database2 }} does not exist on the server"
    severity: error
    match:
      in: [log.container]
      regex: '(?i)unknown database ''(?P<database>[\w.-]*\w)''|(?:FATAL|pq|error): +database \\*"(?P<database2>[\w.-]*\w)\\*" does not exist'
      unless: '(?i)\[\d+\]:? (?:\S+ )?FATAL:  '
    replaces: [database-unreachable]
    explanation: >-
      The login worked, but the server has no database of that name. Images create one only on their first start with an
      empty volume.
    remedy: "Correct the name, or run `CREATE DATABASE {{ database or database2 }}`."
    examples:
      fires:
        - "Error 1049: Unknown database 'shop'"
        - 'pq: database "shop" does not exist'
      quiet:
        - 'database "shop" created'

  - id: database-unreachable
    title: >-
      The application cannot connect to its database{% if outside %} at {{ outside }}, outside the cluster{% elif
      localhost %} at {{ localhost }}, in the pod itself{% endif %}
    severity: error
    needs: service
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)communications link failure|can''t connect to (?:MySQL )?server on|could not connect to server: (?:connection|no route|operation timed out)|connection to server at .* failed: (?:connection refused|connection timed out|timeout expired|no route)|check that the hostname and port are correct and that the postmaster|MongooseServerSelectionError|MongoServerSelectionError|pymongo\.errors\.ServerSelectionTimeoutError|RedisConnectionException: Unable to connect|:(?:3306|5432|6379|27017|1433): connect: connection refused|connect ECONNREFUSED \S+:(?:3306|5432|6379|27017|1433)\b'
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
      quiet:
        - 'connection to server at "db" (10.96.4.4), port 5432 failed: FATAL: password authentication failed for user "web"'

  - id: database-password-unset
    title: The database will not initialize without a superuser password
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)superuser password is not specified|password option is not specified'
    explanation: On an empty volume the image needs a password from its environment, and the variable is unset or empty.
    remedy: Set `POSTGRES_PASSWORD` or `MYSQL_ROOT_PASSWORD` from a Secret.
    examples:
      fires:
        - 'Error: Database is uninitialized and superuser password is not specified.'
        - '[ERROR] [Entrypoint]: Database is uninitialized and password option is not specified'
      quiet:
        - 'database system is ready to accept connections'

  - id: database-directory-unusable
    title: The database cannot use the data directory on its volume
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)database files are incompatible with server|initdb: .*exists but is not empty|--initialize specified but the data directory has files in it'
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

  - id: port-in-use
    title: >-
      {% if port or port2 or port3 or port4 or port5 or port6 %}Port {{ port or port2 or port3 or port4 or port5 or
      port6 }}{% else %}The port to listen on{% endif %} is already in use
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i):(?P<port>\d+): bind: address already in use|port (?P<port2>\d+) (?:was|is) already in use|EADDRINUSE:? (?:address already in use )?\S*:(?P<port3>\d+)|:(?P<port4>\d+) failed \(98: Address (?:already )?in use|'', (?P<port5>\d+)\): (?:\[errno 98\] )?address already in use|failed to bind to (?:address )?\S*:(?P<port6>\d+).*in use|address already in use|\[Errno 98\] Address in use'
    explanation: >-
      Another process has the port. Containers of a pod share their ports, and a host-network pod shares them with the
      whole node.
    remedy: >-
      Look for the same port twice in `kubectl get pod {{ name }} -n {{ namespace }} -o yaml`, or run `ss -ltnp` on the
      node for a host-network pod.
    examples:
      fires:
        - 'listen tcp :8080: bind: address already in use'
        - 'Web server failed to start. Port 8080 was already in use.'
        - 'Error: listen EADDRINUSE: address already in use :::3000'
        - 'nginx: [emerg] bind() to 0.0.0.0:80 failed (98: Address in use)'
        - "error while attempting to bind on address ('0.0.0.0', 8000): address already in use"
        - 'Failed to bind to address http://[::]:8080: address already in use.'
        - 'OSError: [Errno 98] Address already in use'
        - 'java.net.BindException: Address already in use'
      quiet:
        - 'listening on :8080'

  - id: port-privileged
    title: >-
      The container's user may not bind {% if port or port2 or port3 %}port {{ port or port2 or port3 }}{% else %}a
      privileged port{% endif %}
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i):(?P<port>\d+): bind: permission denied|bind\(\) to \S+:(?P<port2>\d+) failed \(13: Permission denied|listen EACCES:? (?:permission denied )?\S*:(?P<port3>\d+)|permission denied: .*could not bind to address|BindException: Permission denied'
    replaces: [volume-permission-denied]
    explanation: Ports below 1024 need root or the NET_BIND_SERVICE capability.
    remedy: >-
      Listen on a port above 1023 and map it in the Service, or set the sysctl `net.ipv4.ip_unprivileged_port_start` to
      0.
    examples:
      fires:
        - 'listen tcp :80: bind: permission denied'
        - 'nginx: [emerg] bind() to 0.0.0.0:80 failed (13: Permission denied)'
        - 'Error: listen EACCES: permission denied 0.0.0.0:80'
        - '(13)Permission denied: AH00072: make_sock: could not bind to address [::]:80'
      quiet:
        - 'open /data/x: permission denied'

  - id: max-map-count-too-low
    title: The node's vm.max_map_count is too low for the application
    severity: error
    shared: node
    match:
      in: [log.container, status]
      regex: '(?i)vm\.max_map_count \[\d+\] is too low'
    explanation: >-
      Elasticsearch and OpenSearch check this kernel setting at start. It belongs to the node and cannot be set in a
      pod's securityContext.
    remedy: Run `sysctl -w vm.max_map_count=262144` on each node and make it permanent.
    examples:
      fires:
        - 'max virtual memory areas vm.max_map_count [65530] is too low, increase to at least [262144]'
      quiet:
        - 'vm.max_map_count = 262144'

  - id: unknown-command-or-flag
    title: >-
      The program was started with an unknown {% if command %}command {{ command }}{% else %}flag {{ flag or flag2 or
      flag3 or flag4 or flag5 or flag6 }}{% endif %}
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)unknown command \\*"(?P<command>[^"\\]+)\\*" for|flag provided but not defined: (?P<flag>-[\w.-]+)|unknown (?:shorthand |long )?flag:? ''?(?P<flag2>[\w.-]+)|unrecognized (?:option|arguments?):? [''`]?(?P<flag3>-[\w.:+-]+)|unrecognized VM option ''(?P<flag4>[^'']+)|no such option:? ''?(?P<flag5>-[\w-]+)|error: unknown option [''`](?P<flag6>-[\w-]+)'
      unless: '(?i)\b(?:warn|warning|debug)\b|^W\d{4} '
    explanation: >-
      The container's arguments do not suit this program. They hold a typo, or were written for another version of the
      image.
    remedy: "Compare `kubectl get pod {{ name }} -n {{ namespace }} -o jsonpath='{..args}'` with the program's help."
    examples:
      fires:
        - 'Error: unknown command "srve" for "app"'
        - 'flag provided but not defined: -listen'
        - 'Error: unknown flag: --listen'
        - 'app.py: error: unrecognized arguments: --listen'
        - "Unrecognized VM option 'UseConcMarkSweepGC'"
        - 'Error: No such option: --listen'
      quiet:
        - "ERR unknown command 'HELLO'"

  - id: environment-variable-missing
    title: >-
      Required environment variable {{ variable or variable2 or variable3 or variable4 or variable5 or variable6 }} is
      not set
    severity: error
    match:
      in: [log.container, status]
      regex: 'KeyError: ''(?P<variable>[A-Z][A-Z0-9]*_[A-Z0-9_]+|[A-Z]{4,})''|(?i:environment variable|env var(?:iable)?):? \\*["''`$]?(?P<variable2>[A-Z][A-Z0-9_]{2,})\\*["''`]? (?i:(?:is |was )?(?:not set|not defined|not found|missing|required|unset|empty)|must be)|\b(?P<variable3>[A-Z][A-Z0-9_]{2,})\\*["''`]? (?i:environment variable|env var(?:iable)?) (?i:(?:is |was )?(?:not set|not defined|missing|required|unset|empty)|must be)|(?i:missing (?:required )?env(?:ironment)? var(?:iable)?s?):? \\*["''`]?(?P<variable4>[A-Z][A-Z0-9_]{2,})|\b(?P<variable5>[A-Z][A-Z0-9_]{2,}): (?:unbound variable|parameter not set|parameter null or not set)|required key (?P<variable6>[A-Z][A-Z0-9_]{2,}) missing value'
      unless: '(?i)\b(?:warn|warning|debug)\b|^W\d{4} |\binfo\b|^I\d{4} |default|skipping|falling back|using '
    explanation: The application reads this name at start and the container does not define it.
    remedy: >-
      List what is set with `kubectl set env pod/{{ name }} -n {{ namespace }} --list`, and add the variable to the
      workload.
    examples:
      fires:
        - "KeyError: 'DATABASE_URL'"
        - 'panic: environment variable "QUEUE_ADDR" not set'
        - 'Error: API_TOKEN environment variable is required'
        - 'Missing required environment variable: API_TOKEN'
        - '/start.sh: line 4: API_TOKEN: unbound variable'
        - 'required key API_TOKEN missing value'
      quiet:
        - "KeyError: 'user_id'"
        - 'environment variable LOG_LEVEL not set, using default'

  - id: setting-missing
    title: "Required setting {{ setting }} has no value"
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)could not resolve placeholder ''(?P<setting>[^'']+)'''
    explanation: Spring found this property in no configuration file or environment variable of the active profile.
    remedy: Define it, for example with `kubectl set env`, and check which profile is active.
    examples:
      fires:
        - 'IllegalArgumentException: Could not resolve placeholder ''queue.url'' in value "${queue.url}"'
      quiet:
        - 'The following 1 profile is active: "prod"'

  - id: module-missing
    title: >-
      The application cannot load {{ module or module2 or module3 or module4 or module5 }}: it is missing from the image
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)(?:ModuleNotFoundError|ImportError): No module named ''?(?P<module>[\w.]+)|Error(?: \[\w+\])?: Cannot find (?:module|package) ''(?P<module2>[^'']+)''|ClassNotFoundException: (?P<module3>[\w.$]+)|could not find or load main class (?P<module4>[\w.$/-]+)|unable to access jarfile (?P<module5>\S+)'
      unless: '(?i)\b(?:warn|warning|debug)\b|^W\d{4} '
    explanation: >-
      A dependency or the entry file was left out of the build, is outside the search path or is hidden by a volume
      mounted over it.
    remedy: >-
      Look inside the image with `docker run --rm -it --entrypoint sh {{ image }}`, and check the pod's mount paths.
    examples:
      fires:
        - "ModuleNotFoundError: No module named 'requests'"
        - "Error: Cannot find module '/app/server.js'"
        - 'Caused by: java.lang.ClassNotFoundException: com.example.Main'
        - 'Error: Could not find or load main class com.example.Main'
        - 'Error: Unable to access jarfile /app/app.jar'
      quiet:
        - 'WARN optional codec disabled: java.lang.ClassNotFoundException: com.example.Codec'

  - id: java-too-old
    title: The application was compiled for a newer Java than the image has
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)UnsupportedClassVersionError'
    explanation: The class files have a version that this Java runtime cannot load.
    remedy: Use a newer base image, or compile with `--release` set to the image's version.
    examples:
      fires:
        - 'java.lang.UnsupportedClassVersionError: com/example/Main has been compiled by a more recent version of the Java Runtime'
      quiet:
        - 'Starting Main using Java 21'

  - id: config-file-missing
    title: "Configuration file {{ path }} does not exist in the container"
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)(?:\bopen|\bread|\bload|\bstat)[^/]*(?P<path>/[\w./-]+\.(?:conf|cfg|ya?ml|toml|ini|properties))\W+(?:failed \(2: )?no such file or directory'
      unless: '(?i)\b(?:warn|warning|debug)\b|^W\d{4} |\binfo\b|^I\d{4} |default|skipping|optional'
    explanation: >-
      The application expects a file that neither the image nor a volume provides. The mountPath, or the key in the
      ConfigMap, may differ from this path.
    remedy: "Compare the path with the mounts in `kubectl describe pod {{ name }} -n {{ namespace }}`."
    examples:
      fires:
        - 'error loading config: open /etc/app/app.yaml: no such file or directory'
        - 'nginx: [emerg] open() "/etc/nginx/nginx.conf" failed (2: No such file or directory)'
      quiet:
        - 'level=warn msg="open /etc/app/extra.yaml: no such file or directory"'

  - id: script-command-not-found
    title: "The container's script runs {{ command or command2 }}, which is not found in the image"
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)sh: (?:line \d+: )?(?:exec: )?(?P<command>[\w./-]+): command not found|sh: (?:line )?(?:\d+: )?(?:exec: )?(?:line \d+: )?(?P<command2>[\w./-]+): not found\s*$'
    explanation: The shell found no such program on its PATH.
    remedy: >-
      Install it in the image, or correct the name; check with `docker run --rm -it --entrypoint sh {{ image }}`.
    examples:
      fires:
        - '/start.sh: line 3: curl: command not found'
        - '/bin/sh: 1: serve: not found'
      quiet:
        - 'GET /index.sh: 404'

  - id: segmentation-fault
    title: The process crashed with a segmentation fault
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)segmentation fault|SIGSEGV \(0xb\) at pc=|SIGSEGV: segmentation violation$'
    explanation: >-
      Native code touched memory that it does not own. This is a bug in the program or a library, or a mismatch between
      them.
    remedy: >-
      Read the lines before it with `kubectl logs --previous -n {{ namespace }} {{ name }}`, and try the last image that
      worked.
    examples:
      fires:
        - 'Segmentation fault (core dumped)'
        - '#  SIGSEGV (0xb) at pc=0x00007f0000000000, pid=1, tid=7'
      quiet:
        - '[signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x1000]'

  - id: process-aborted
    title: The process aborted itself
    severity: error
    role: symptom
    match:
      in: [log.container]
      regex: '(?i)aborted\s+\(core dumped\)'
    explanation: >-
      The program called abort after a failed assertion or an error that it could not handle. The reason is usually just
      above.
    remedy: "Read `kubectl logs --previous -n {{ namespace }} {{ name }}`."
    examples:
      fires:
        - 'Aborted (core dumped)'
      quiet:
        - 'Aborted connection 12 to db'
