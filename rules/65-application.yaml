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
    title: >-
      The entrypoint{% if path or path2 %} {{ path or path2 }}{% endif %} cannot run: its interpreter or loader is
      missing
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)(?:^|: )exec (?P<path>[./]\S*): no such file or directory|exec user process caused:? (?:\\*")?no such file or directory|bad interpreter: No such file|exec container process .*missing dynamic library|env: (?:can''t execute )?\S{1,3}(?:(?:ba)?sh|python3?|node|ruby)(?:\\r|\^M|\r)\S{0,3}: No such file|(?P<path2>[\w./-]+): cannot execute: required file not found|Could not open ''/lib\w*/ld-(?:linux|musl)\S*'': No such file'
    explanation: >-
      The file is there, but what it needs to start is not. A script has Windows line endings or names an absent shell,
      or a glibc binary was put in a musl or scratch image.
    remedy: Run `file` on the entrypoint. Convert it to LF endings, or link it statically or use a matching base image.
    examples:
      fires:
        - 'exec /app/start.sh: no such file or directory'
        - 'standard_init_linux.go:228: exec user process caused: no such file or directory'
        - '/app/start.sh: /bin/bash^M: bad interpreter: No such file or directory'
        - '/start.sh: line 4: /app/server: cannot execute: required file not found'
        - 'env: ‘bash\r’: No such file or directory'
        - "env: can't execute 'bash^M': No such file or directory"
        - "qemu-x86_64: Could not open '/lib64/ld-linux-x86-64.so.2': No such file or directory"
      quiet:
        - 'open /app/extra.conf: no such file or directory'

  - id: shared-library-missing
    title: >-
      The image lacks shared library {{ library or library2 or library3 or library4 or library5 or library6 or 'libicu'
      }}
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)error while loading shared libraries: (?P<library>[^\s:]+)|error loading shared library (?P<library2>[^\s:]+)|version .(?P<library3>(?:GLIBC(?:XX)?|CXXABI|OPENSSL)_[\d.]+)\\*. not found|(?:Error|Exception)\b.*?[\s(](?P<library4>[\w./+-]+\.so[\d.]*): cannot open shared object file|Unable to load shared library ''(?P<library5>[^'']+)''|UnsatisfiedLinkError: no (?P<library6>\S+) in java\.library\.path|Couldn''t find a valid ICU package installed'
      unless: '(?i)(?:PHP |\w)Warning: |falling back|dlerror: '
      level: error
    explanation: The program was linked against a library, or a version of one, that the runtime image does not have.
    remedy: List what it needs with `ldd`, then install that or build on the same base image as you run on.
    examples:
      fires:
        - 'app: error while loading shared libraries: libssl.so.3: cannot open shared object file'
        - 'Error loading shared library libstdc++.so.6: No such file or directory'
        - "app: /lib/libc.so.6: version `GLIBC_2.34' not found (required by app)"
        - 'ImportError: libGL.so.1: cannot open shared object file: No such file or directory'
        - 'java.lang.UnsatisfiedLinkError: /opt/jre/lib/libfontmanager.so: libfreetype.so.6: cannot open shared object file'
        - "System.DllNotFoundException: Unable to load shared library 'libgdiplus' or one of its dependencies."
        - 'java.lang.UnsatisfiedLinkError: no ledger in java.library.path: /usr/lib'
        - "Process terminated. Couldn't find a valid ICU package installed on the system."
        - '/app/debug/server: error while loading shared libraries: libz.so.1: cannot open shared object file'
      quiet:
        - 'loaded shared library libssl.so.3'
        - 'WARNING: ImportError: libGL.so.1: cannot open shared object file: No such file or directory'

  - id: cpu-feature-missing
    title: The program needs CPU instructions that the node does not have
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)requires a CPU with AVX support|CPU does not support x86-64-v\d|illegal instruction|can only be run on AMD64 processors with v\d|SIGILL \(0x4\) at pc=|built with baseline optimizations.*your machine doesn''t support'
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
        - '#  SIGILL (0x4) at pc=0x00007f0000000000, pid=1, tid=7'
        - "NumPy was built with baseline optimizations: (X86_V2) but your machine doesn't support: (X86_V2)."
      quiet:
        - 'This binary is optimized to use available CPU instructions'

  - id: heap-exhausted
    title: "The application ran out of {{ area or 'heap' }} under its runtime's own limit"
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)java\.lang\.OutOfMemoryError(?:: (?:Cannot reserve \d+ bytes of )?(?P<area>Metaspace|direct buffer memory))?|JavaScript heap out of memory|runtime: out of memory|System\.OutOfMemoryException|allowed memory size of \d+ bytes exhausted|GC heap initialization failed with error 0x8007000E'
      unless: '(?i)native thread|-XX:[\w+]*OutOfMemoryError'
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
        - 'java.lang.OutOfMemoryError: Metaspace'
        - 'PHP Fatal error:  Allowed memory size of 134217728 bytes exhausted (tried to allocate 4096 bytes)'
        - 'GC heap initialization failed with error 0x8007000E'
      quiet:
        - 'JAVA_OPTS=-XX:+HeapDumpOnOutOfMemoryError'

  - id: gpu-memory-exhausted
    title: The application ran out of GPU memory
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)CUDA out of memory|CUDA error: out of memory|CUDA_ERROR_OUT_OF_MEMORY|HIP out of memory|cudaMalloc failed: out of memory|No available memory for the cache blocks'
    explanation: The model and its batch do not fit on the device. The container's memory limit has no bearing on this.
    remedy: See what holds the device with `nvidia-smi`, then lower the batch size or use a larger GPU.
    examples:
      fires:
        - 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB'
        - 'torch.OutOfMemoryError: HIP out of memory. Tried to allocate 2.00 GiB'
        - 'allocating 4096.00 MiB on device 0: cudaMalloc failed: out of memory'
        - 'ValueError: No available memory for the cache blocks.'
      quiet:
        - 'CUDA device 0 selected'

  - id: shared-memory-too-small
    title: The container's /dev/shm is too small
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)insufficient shared memory \(shm\)|could not resize shared memory segment.*no space left|/dev/shm.*no space left on device|Error while creating shared memory segment /dev/shm/nccl|unable to allocate shared memory ?\(shm\)'
    replaces: [bus-error, volume-full]
    explanation: Containers get 64 MiB of shared memory by default.
    remedy: "Mount an emptyDir with `medium: Memory` at /dev/shm."
    examples:
      fires:
        - 'Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm).'
        - 'could not resize shared memory segment "/PostgreSQL.1" to 8388608 bytes: No space left on device'
        - 'NCCL WARN Error while creating shared memory segment /dev/shm/nccl-a1b2c3 (size 9637888)'
        - 'RuntimeError: unable to allocate shared memory(shm) for file </torch_1_2_0>'
      quiet:
        - 'selecting dynamic shared memory implementation ... posix'

  - id: bus-error
    title: "Bus error: the process most likely used huge pages or shared memory that it was not granted"
    severity: error
    confidence: medium
    match:
      in: [log.container, status]
      regex: '(?i)\bbus error(?: \(core dumped\)|\s*$|\s{2})|exited with exit code 135|terminated by signal 7\b|SIGBUS \(0x7\) at pc=|SIGBUS: bus error'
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
        - '#  SIGBUS (0x7) at pc=0x00007f0000000000, pid=1, tid=7'
        - '[signal SIGBUS: bus error code=0x2 addr=0x7f0000000000 pc=0x1000]'
      quiet:
        - 'message bus error: retrying'

  - id: port-in-use
    title: >-
      {% if port or port2 or port3 or port4 or port5 or port6 %}Port {{ port or port2 or port3 or port4 or port5 or
      port6 }}{% else %}The port to listen on{% endif %} is already in use
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i):(?P<port>\d+): bind: address already in use|port (?P<port2>\d+) (?:was|is) already in use|EADDRINUSE:? (?:address already in use )?\S*:(?P<port3>\d+)|:(?P<port4>\d+) failed \(98: Address (?:already )?in use|'', (?P<port5>\d+)\): (?:\[errno 98\] )?address already in use|failed to bind to (?:address )?\S*:(?P<port6>\d+).*in use|address already in use|\[Errno 98\] Address in use|Connection in use: \(''|listening socket \S+ bind: Address in use'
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
        - "[ERROR] Connection in use: ('0.0.0.0', 8000)"
        - 'Could not create server TCP listening socket *:6379: bind: Address in use'
      quiet:
        - 'listening on :8080'

  - id: port-privileged
    title: >-
      The container's user may not bind {% if port or port2 or port3 %}port {{ port or port2 or port3 }}{% else %}a
      privileged port{% endif %}
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i):(?P<port>\d+): bind: permission denied|bind\(\) to \S+:(?P<port2>\d+) failed \(13: Permission denied|listen EACCES:? (?:permission denied )?\S*:(?P<port3>\d+)|permission denied: .*could not bind to address|BindException: Permission denied|Permission denied - bind\(2\) for|error while attempting to bind on address .*permission denied|cannot bind socket \(Permission denied\)'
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
        - 'Permission denied - bind(2) for "0.0.0.0" port 80 (Errno::EACCES)'
        - "[Errno 13] error while attempting to bind on address ('0.0.0.0', 80): permission denied"
        - 'Binding [haproxy.cfg:9] for frontend web: cannot bind socket (Permission denied) for [0.0.0.0:80].'
      quiet:
        - 'open /data/x: permission denied'

  - id: max-map-count-too-low
    title: The node's vm.max_map_count is too low for the application
    severity: error
    shared: node
    match:
      in: [log.container, status]
      regex: '(?i)vm\.max_map_count \[\d+\] is too low'
      unless: '\[WARN *\]\[o\.[eo]\.b\.BootstrapChecks'
      level: error
    explanation: >-
      Elasticsearch and OpenSearch check this kernel setting at start. It belongs to the node and cannot be set in a
      pod's securityContext.
    remedy: Run `sysctl -w vm.max_map_count=262144` on each node and make it permanent.
    examples:
      fires:
        - 'max virtual memory areas vm.max_map_count [65530] is too low, increase to at least [262144]'
      quiet:
        - 'vm.max_map_count = 262144'
        - '[2026-03-04T10:00:00,000][WARN ][o.e.b.BootstrapChecks] max virtual memory areas vm.max_map_count [65530] is too low'

  - id: unknown-command-or-flag
    title: >-
      The program was started with an unknown {% if command %}command {{ command }}{% else %}flag {{ flag or flag2 or
      flag3 or flag4 or flag5 or flag6 or flag7 or flag8 }}{% endif %}
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)unknown command \\*"(?P<command>[^"\\]+)\\*" for|flag provided but not defined: (?P<flag>-[\w.-]+)|unknown (?:shorthand |long )?flag:? ''?(?P<flag2>[\w.-]+)|unrecognized (?:option|arguments?):? [''`]?(?P<flag3>-[\w.:+-]+)|unrecognized VM option ''(?P<flag4>[^'']+)|no such option:? ''?(?P<flag5>-[\w-]+)|error: unknown option [''`](?P<flag6>-[\w-]+)|node: bad option: (?P<flag7>-[\w-]+)|error: (?:unexpected|found) argument ''(?P<flag8>-[\w-]+)'' (?:found|which wasn''t expected)'
      unless: '(?i)ignoring (?:unknown|unrecognized)'
      level: error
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
        - 'node: bad option: --listen'
        - "error: unexpected argument '--listen' found"
        - 'Error: unknown flag: --debug'
      quiet:
        - "ERR unknown command 'HELLO'"
        - 'level=warn msg="unknown flag: --listen"'

  - id: environment-variable-missing
    title: >-
      Required environment variable {{ variable or variable2 or variable3 or variable4 or variable5 or variable6 or
      variable7 or variable8 }} is not set
    severity: error
    match:
      in: [log.container, status]
      regex: 'KeyError: ''(?P<variable>[A-Z][A-Z0-9]*_[A-Z0-9_]+|[A-Z]{4,})''|(?i:environment variable|env var(?:iable)?):? \\*["''`$]?(?P<variable2>[A-Z][A-Z0-9_]{2,})\\*["''`]? (?i:(?:is |was )?(?:not set|not defined|not found|missing|required|unset|empty)|must be)|\b(?P<variable3>[A-Z][A-Z0-9_]{2,})\\*["''`]? (?i:environment variable|env var(?:iable)?) (?i:(?:is |was )?(?:not set|not defined|missing|required|unset|empty)|must be)|(?i:missing (?:required )?env(?:ironment)? var(?:iable)?s?):? \\*["''`]?(?P<variable4>[A-Z][A-Z0-9_]{2,})|\b(?P<variable5>[A-Z][A-Z0-9_]{2,}): (?:unbound variable|parameter not set|parameter null or not set)|required key (?P<variable6>[A-Z][A-Z0-9_]{2,}) missing value|key not found: \\*"(?P<variable7>[A-Z][A-Z0-9]*_[A-Z0-9_]+)\\*"|(?:Environment variable not found: \\*"?|ImproperlyConfigured: Set the )(?P<variable8>[A-Z][A-Z0-9_]{2,})'
      unless: '(?i)[,;.] (?:so |will |now )?(?:using|assuming|skipping)\b|\b(?:use|using|to|with) (?:the |a )?default\b|defaulting to|defaults to|falling back|will be (?:disabled|skipped|used)'
      level: error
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
        - 'key not found: "API_TOKEN" (KeyError)'
        - 'error: Environment variable not found: DATABASE_URL.'
        - 'django.core.exceptions.ImproperlyConfigured: Set the SECRET_KEY environment variable'
        - '/start.sh: 4: API_TOKEN: parameter not set or null'
        - "KeyError: 'AWS_DEFAULT_REGION'"
      quiet:
        - "KeyError: 'user_id'"
        - 'environment variable LOG_LEVEL not set, using default'
        - 'level=info msg="environment variable PROXY_URL is not set"'

  - id: setting-missing
    title: "Required setting {{ setting or setting2 or setting3 or 'spring.datasource.url' }} has no value"
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)could not resolve placeholder ''(?P<setting>[^'']+)''|SRCFG00014: The config property (?P<setting2>\S+) is required|ImproperlyConfigured: The (?P<setting3>\w+) setting must not be empty|Failed to configure a DataSource: ''url'' attribute is not specified'
    explanation: >-
      The framework found this setting in no configuration file or environment variable of the active profile.
    remedy: Define it, for example with `kubectl set env`, and check which profile is active.
    examples:
      fires:
        - 'IllegalArgumentException: Could not resolve placeholder ''queue.url'' in value "${queue.url}"'
        - 'SRCFG00014: The config property queue.url is required but it could not be found in any config source'
        - 'ImproperlyConfigured: The SECRET_KEY setting must not be empty.'
        - "Failed to configure a DataSource: 'url' attribute is not specified and no embedded datasource could be configured."
      quiet:
        - 'The following 1 profile is active: "prod"'

  - id: module-missing
    title: >-
      The application cannot load {{ module or module2 or module3 or module4 or module5 or module6 or module7 or module8
      or module9 or module10 }}: it is missing from the image
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)(?:ModuleNotFoundError|ImportError|bin/python[\d.]*): No module named ''?(?P<module>[\w.]+)|Error(?: \[\w+\])?: Cannot find (?:module|package) ''(?P<module2>[^'']+)''|ClassNotFoundException: (?P<module3>[\w.$]+)|could not find or load main class (?P<module4>[\w.$/-]+)|unable to access jarfile (?P<module5>\S+)|python[\d.]*: can''t open file ''(?P<module6>[^'']+)'': \[Errno 2\]|cannot load such file -- (?P<module7>[\w./-]+)|(?:Failed opening required ''|Could not open input file: )(?P<module8>[\w./-]+)|The application ''(?P<module9>[^'']+\.dll)'' does not exist|Could not load file or assembly ''(?P<module10>[\w.]+)[^'']*''\. The system cannot find'
      unless: '(?i)\wWarning: |falling back'
      level: error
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
        - '/usr/local/bin/python: No module named uvicorn'
        - "python3: can't open file '/app/main.py': [Errno 2] No such file or directory"
        - 'cannot load such file -- rack/handler (LoadError)'
        - "PHP Fatal error:  Uncaught Error: Failed opening required '/app/vendor/autoload.php'"
        - 'Could not open input file: artisan'
        - "The application 'Shop.dll' does not exist."
        - "Could not load file or assembly 'Shop.Data, Version=1.0.0.0'. The system cannot find the file specified."
        - "Error: Cannot find module 'debug'"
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
    title: "Configuration file {{ path or path2 or path3 or path4 }} does not exist in the container"
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)(?:\bopen|\bread|\bload|\bstat|FileNotFoundException:|file_get_contents)(?:[^/]*?[\s"''(])??(?P<path>[\w./-]*\.(?:conf|config|cfg|cnf|ya?ml|toml|ini|properties|hcl|env)|[\w./-]*(?:/etc/|conf|settings)[\w./-]*\.(?:json|xml))\W+(?:failed \(2: |Failed to open stream: )?no such file or directory|no such file or directory(?:: |, (?:open|stat) | @ rb_sysopen - )\\*["'']?(?P<path2>[\w./-]*\.(?:conf|config|cfg|cnf|ya?ml|toml|ini|properties|hcl|env)|[\w./-]*(?:/etc/|conf|settings)[\w./-]*\.(?:json|xml))(?:["''\\\s]|$)|(?:NoSuchFileException: |Could not find file '')(?P<path3>[\w./-]*\.(?:conf|config|cfg|cnf|ya?ml|toml|ini|properties|hcl|env)|[\w./-]*(?:/etc/|conf|settings)[\w./-]*\.(?:json|xml))(?:["''\\\s]|$)|The configuration file ''(?P<path4>[^'']+)'' was not found and is not optional'
      unless: '(?i)using (?:the )?default|falling back|[,;.] (?:skipping|ignoring|continuing)\b|optional (?:config|file)|/run/flannel/subnet\.env'
      level: error
    explanation: >-
      The application expects a file that neither the image nor a volume provides. The mountPath, or the key in the
      ConfigMap, may differ from this path.
    remedy: "Compare the path with the mounts in `kubectl get pod {{ name }} -n {{ namespace }} -o yaml`."
    examples:
      fires:
        - 'error loading config: open /etc/app/app.yaml: no such file or directory'
        - 'nginx: [emerg] open() "/etc/nginx/nginx.conf" failed (2: No such file or directory)'
        - 'open config.toml: no such file or directory'
        - 'nginx: [emerg] open() "/etc/nginx/conf.d/default.conf" failed (2: No such file or directory)'
        - "FileNotFoundError: [Errno 2] No such file or directory: '/app/settings.json'"
        - "Error: ENOENT: no such file or directory, open '/app/.env'"
        - 'No such file or directory @ rb_sysopen - config/database.yml (Errno::ENOENT)'
        - 'java.io.FileNotFoundException: /etc/app/logback.xml (No such file or directory)'
        - 'java.nio.file.NoSuchFileException: /opt/app/server.properties'
        - "The configuration file 'appsettings.json' was not found and is not optional."
      quiet:
        - 'level=warn msg="open /etc/app/extra.yaml: no such file or directory"'
        - 'open /data/01ABC/meta.json: no such file or directory'
        - 'open /etc/app/app.yaml: no such file or directory, using default settings'

  - id: script-line-endings
    title: The container's script has Windows line endings
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)\$''\\r'': command not found|syntax error near unexpected token `\$''[\w{]*\\r''|set: (?:line \d+: )?illegal option -(?:o \w+)?(?:\r|\^M)|set: pipefail(?:\r|\^M): invalid option name'
    replaces: [script-command-not-found, script-needs-bash]
    explanation: The shell takes the carriage return at the end of each line for part of the command.
    remedy: Convert the script to LF endings, and keep it so with `*.sh text eol=lf` in .gitattributes.
    examples:
      fires:
        - '/start.sh: line 2: $''\r'': command not found'
        - '/start.sh: line 5: syntax error near unexpected token `$''do\r'''''
        - '/start.sh: 2: set: Illegal option -^M'
        - '/start.sh: line 2: set: pipefail^M: invalid option name'
      quiet:
        - '/start.sh: line 2: curl: command not found'

  - id: script-needs-bash
    title: The container's script is written for bash, but a plain sh runs it
    severity: error
    confidence: medium
    match:
      in: [log.container, status]
      regex: '(?i)set: (?:line \d+: )?illegal option -o pipefail|sh: \d+: (?:\[\[|source): not found'
    replaces: [script-command-not-found]
    explanation: In Debian and Ubuntu images /bin/sh is dash, which lacks the extensions of bash.
    remedy: Run the script with bash, in the container's `command` or its first line, or keep to POSIX shell.
    examples:
      fires:
        - '/bin/sh: 1: set: Illegal option -o pipefail'
        - '/start.sh: 4: [[: not found'
      quiet:
        - '+ set -o pipefail'

  - id: service-link-clash
    title: >-
      A variable that Kubernetes sets for a Service (NAME_PORT=tcp://...) is mistaken for the application's port setting
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)(?:^|\s)port is deprecated\. Please use KAFKA_ADVERTISED_LISTENERS|(?:invalid literal for int\(\) with base 10: |For input string: |strconv\.\w+: parsing |Invalid value |integer value as |invalid port )\\*["'']?tcp://[\d.]+:\d+|tcp://[\d.]+:\d+\\*["'']? is not a valid (?:port|integer)'
    replaces: [config-value-invalid]
    explanation: >-
      Each Service in the namespace gives the pod variables such as REDIS_PORT, whose value is a URL. The application
      reads a variable of the same name and expects a number.
    remedy: "Set `enableServiceLinks: false` in the pod's spec, set the variable yourself, or rename the Service."
    examples:
      fires:
        - 'port is deprecated. Please use KAFKA_ADVERTISED_LISTENERS instead.'
        - "ValueError: invalid literal for int() with base 10: 'tcp://10.96.4.4:6379'"
        - 'java.lang.NumberFormatException: For input string: "tcp://10.96.4.4:8080"'
        - "Error: 'tcp://10.96.4.4:8000' is not a valid port number."
      quiet:
        - 'advertised.port is deprecated. Please use KAFKA_ADVERTISED_LISTENERS instead.'

  - id: config-syntax-invalid
    title: >-
      A YAML or TOML file that the application reads has a syntax error{% if line %} at line {{ line }}{% endif %}{% if
      problem %}: {{ problem }}{% endif %}
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)yaml: (?:line (?P<line>\d+): )?(?P<problem>did not find expected [\w ]*\w|mapping values are not allowed|could not find expected '':''|found character that cannot start any token|found a tab character|found unexpected end of stream)|yaml\.(?:scanner\.ScannerError|parser\.ParserError): |snakeyaml\.(?:scanner\.ScannerException|parser\.ParserException)|YAMLException: (?:bad indentation|can not read|end of the stream|duplicated mapping)|Psych::SyntaxError|TOMLDecodeError: '
      level: error
    explanation: >-
      The file cannot be parsed. In a ConfigMap this usually comes from wrong indentation, a tab or an unquoted value
      that a template put in.
    remedy: >-
      Read the file as the pod gets it, with `kubectl get configmaps -n {{ namespace }} -o yaml`, and correct it.
    examples:
      fires:
        - 'error loading config: yaml: line 12: did not find expected key'
        - 'yaml.scanner.ScannerError: mapping values are not allowed here'
        - 'org.yaml.snakeyaml.parser.ParserException: while parsing a block mapping'
        - 'YAMLException: bad indentation of a mapping entry (4:3)'
        - "Psych::SyntaxError: (config/app.yml): could not find expected ':'"
        - 'tomllib.TOMLDecodeError: Invalid value (at line 3, column 8)'
      quiet:
        - 'level=warn msg="skipping a file: yaml: line 12: did not find expected key"'

  - id: config-setting-unknown
    title: >-
      The configuration has a setting that this version of the program does not know: {{ setting or setting2 or setting3
      or setting4 }}
    severity: error
    match:
      in: [log.container]
      regex: '(?i)line \d+: field (?P<setting>[\w.-]+) not found in type|unknown variable ''(?P<setting2>[\w.-]+)=|(?:Exception: |")unknown setting \[(?P<setting3>[^\]]+)\]|unrecognized configuration parameter \\*"(?P<setting4>[\w.]+)\\*" in file'
      unless: 'unknown variable ''loose[_-]'
      level: error
    explanation: The name is misspelt or at the wrong level, or the image was upgraded to a version that has dropped it.
    remedy: "Remove or rename the setting, as the release notes of {{ image or 'the image' }} say."
    examples:
      fires:
        - 'line 14: field shared_store not found in type compactor.Config'
        - "[ERROR] [MY-000067] [Server] unknown variable 'query_cache_size=0'."
        - 'java.lang.IllegalArgumentException: unknown setting [node.master] please check that any required plugins are installed'
        - 'LOG:  unrecognized configuration parameter "wal_keep_segments" in file "/data/postgresql.conf" line 9'
      quiet:
        - "[Warning] [MY-000067] [Server] unknown variable 'loose_group_replication_start_on_boot=OFF'."

  - id: config-value-invalid
    title: "The application cannot convert the value of setting {{ setting or setting2 }}"
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)Failed to bind properties under ''(?P<setting>[^'']+)'' to|envconfig\.Process: assigning (?P<setting2>\w+) to'
    explanation: The value is empty or of the wrong type, or still holds a placeholder that nothing filled in.
    remedy: Check the value in the pod's environment and configuration files.
    examples:
      fires:
        - "Failed to bind properties under 'server.port' to java.lang.Integer:"
        - "envconfig.Process: assigning APP_WORKERS to Workers: converting 'many' to type int"
      quiet:
        - "Binding properties under 'server'"

  - id: nginx-config-invalid
    title: "nginx rejects its configuration: {{ problem }}"
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)\[emerg\] (?:\d+#\d+: )?(?P<problem>unknown directive \\*"[^"\\]*\\*"|\\*"\w+\\*" directive is (?:not allowed here|duplicate)|unexpected end of file|unexpected \\*"[{};]\\*"|invalid number of arguments in \\*"\w+\\*"|directive \\*"\w+\\*" is not terminated|unknown \\*"\w+\\*" variable|duplicate (?:location|upstream) \\*"[^"\\]*\\*"|no \\*"events\\*" section)'
    explanation: >-
      A directive is misspelt, misplaced or from a module that is not loaded. A server block mounted as nginx.conf, and
      a template variable that was not filled in, are common reasons.
    remedy: Correct the file and line that the message names, and check the result with `nginx -t`.
    examples:
      fires:
        - 'nginx: [emerg] "server" directive is not allowed here in /etc/nginx/nginx.conf:1'
        - '2026/03/04 10:00:00 [emerg] 1#1: unknown directive "proxy_pas" in /etc/nginx/conf.d/default.conf:7'
        - 'nginx: [emerg] unknown "backend_url" variable'
      quiet:
        - 'nginx: [warn] the "user" directive makes sense only if the master process runs with super-user privileges'

  - id: nginx-resolver-missing
    title: "nginx has no resolver with which to look up upstream {{ host }}"
    severity: error
    match:
      in: [log.container]
      regex: '(?i)no resolver defined to resolve (?P<host>[\w.-]*\w)'
    explanation: >-
      A proxy_pass with a variable is resolved for each request, and nginx does not read /etc/resolv.conf for that.
    remedy: Add a `resolver` directive with the cluster's DNS address, and use the Service's full name.
    examples:
      fires:
        - '[error] 7#7: *1 no resolver defined to resolve api.example.com, client: 192.0.2.7'
      quiet:
        - 'using the "epoll" event method'

  - id: nginx-upstream-header-too-big
    title: An upstream's response headers do not fit in nginx's buffer, so clients get 502
    severity: error
    match:
      in: [log.container]
      regex: '(?i)upstream sent too big header'
      min_count: 2
    explanation: Large cookies or tokens, as after a single sign-on, exceed the default buffer of 4 or 8 KiB.
    remedy: >-
      Raise `proxy_buffer_size`, or for ingress-nginx the annotation `nginx.ingress.kubernetes.io/proxy-buffer-size`.
    examples:
      fires:
        - line: '[error] 7#7: *1 upstream sent too big header while reading response header from upstream'
          times: 2
      quiet:
        - '[warn] 7#7: *1 an upstream response is buffered to a temporary file'

  - id: script-command-not-found
    title: >-
      The container's script runs {{ command or command2 or command3 or command4 or command5 or command6 }}, which is
      not found in the image
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)(?:sh: (?:line \d+: )?|: line \d+: )(?:exec: )?(?P<command>[\w./-]+): command not found|(?:sh: |^[\w./-]*entrypoint: )(?:line )?(?:\d+: )?(?:exec: )?(?:line \d+: )?(?P<command2>[\w./-]+): not found\s*$|sh: (?:line \d+: |\d+: )?(?:can''t open ''|cannot open )?(?P<command3>[\w./-]+\.sh|[\w./-]*/s?bin/[\w.-]+)''?: No such file|(?:^|bin/)env: (?:can''t execute )?[^\w\s]{0,3}(?P<command4>[\w.-]+)[^\w\s]{0,3}: No such file|\[FATAL tini \(\d+\)\] exec (?P<command5>\S+) failed: No such file|\[dumb-init\] (?P<command6>\S+): No such file'
    explanation: The shell found no such program on its PATH.
    remedy: >-
      Install it in the image, or correct the name; check with `docker run --rm -it --entrypoint sh {{ image }}`.
    examples:
      fires:
        - '/start.sh: line 3: curl: command not found'
        - '/bin/sh: 1: serve: not found'
        - '/app/run: line 3: curl: command not found'
        - 'sh: exec: line 0: serve: not found'
        - 'bash: line 1: ./migrate.sh: No such file or directory'
        - 'sh: 0: cannot open /app/start.sh: No such file'
        - '/usr/bin/env: ‘node’: No such file or directory'
        - "env: can't execute 'bash': No such file or directory"
        - '[FATAL tini (7)] exec serve failed: No such file or directory'
        - '[dumb-init] serve: No such file or directory'
      quiet:
        - 'GET /index.sh: 404'
        - '/start.sh: line 3: /data/pid: No such file or directory'

  - id: segmentation-fault
    title: The process crashed with a segmentation fault
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)segmentation fault|SIGSEGV \(0xb\) at pc=|SIGSEGV: segmentation violation$|exited on signal 11 \(SIGSEGV|was sent SIGSEGV'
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
        - '[ERROR] Worker (pid:12) was sent SIGSEGV!'
        - 'child 12 exited on signal 11 (SIGSEGV) after 3.1 seconds from start'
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

  - id: harmless-nginx-routine
    title: nginx notes a buffered body or an ignored directive
    severity: info
    role: harmless
    match:
      in: [log.container]
      regex: '(?i)(?:upstream response|client request body) is buffered to a temporary file|directive makes sense only if the master process runs with super-user|can not modify /etc/nginx/conf\.d/default\.conf'
    explanation: nginx carries on, and serves its requests as usual.
    remedy: Nothing needs doing.
    examples:
      fires:
        - '[warn] 7#7: *1 an upstream response is buffered to a temporary file /var/cache/nginx/1'
        - '[warn] 1#1: the "user" directive makes sense only if the master process runs with super-user privileges'
        - '10-listen-on-ipv6-by-default.sh: info: can not modify /etc/nginx/conf.d/default.conf (read-only file system?)'
      quiet:
        - '[error] 7#7: *1 no live upstreams while connecting to upstream'
