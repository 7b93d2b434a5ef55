import { empty, testFormat } from "./support.js";

testFormat("pyproject.toml", {
  "pyproject.toml": `
    [project]
    name = "shop"
    readme = "README.rst" «error README.rst»
    license-files = ["LICEN[CS]E*"]
    optional-dependencies.dev = ["pytest", "mypy", "coverage[toml]", "SQLAlchemy>=2"]
    [project.scripts]
    shop = "shop.cli:main"
    admin = "shop.admin:main" «error shop.admin»
    [tool.setuptools]
    packages = ["shop", "shop.plugins"] «error shop.plugins»
    dynamic.dependencies.file = ["deps.txt"] «error deps.txt»
    package-data.shop = ["*.pyi", "cli.py", "py.typed"] «warning py.typed»
    [tool.hatch.build.targets.wheel]
    packages = ["src/shop", "src/old"] «warning src/old»
    [tool.poetry]
    packages = [{ include = "shop", from = "src" }, { include = "shop" }] «error shop does not exist»
    [tool.uv.workspace]
    members = ["libs/*"] «warning libs/*»
    [tool.mypy]
    plugins = ["sqlalchemy.ext.mypy.plugin", "numpy.typing.mypy_plugin"] «error numpy»
    [tool.pytest.ini_options]
    addopts = ["-ra", "--cov=shop"] «error pytest-cov»
    testpaths = ["tests", "checks"] «warning checks»
    [tool.coverage.run]
    source = ["shop"]
    omit = ["*/migrations/*", "src/shop/old.py"] «warning src/shop/old.py»
    [tool.ruff.lint.per-file-ignores]
    "tests/*" = ["S101"]
    "src/shop/legacy.py" = ["E501"] «warning legacy.py»
    [tool.tox]
    legacy_tox_ini = """
    [testenv]
    deps = pytest-xdist
    commands = pytest -n auto tests/gone.py «error tests/gone.py»
    """`,
  ...empty("LICENSE src/shop/__init__.py src/shop/cli.py tests/test_a.py"),
});

testFormat("setup.cfg and tox.ini", {
  "setup.cfg": `
    [metadata]
    long_description = file: README.md, NEWS.md «error NEWS.md»
    [options]
    packages = find:
    py_modules = single, double «error double»
    install_requires =
        pydantic>=2; python_version >= "3.9"
    [options.packages.find]
    include = shop, shop.*, basket* «warning basket*»
    [options.extras_require]
    test = pytest; pytest-cov
    [options.entry_points]
    console_scripts =
        one = single:main
        two = shop.gone:main «error shop.gone»
    [mypy]
    plugins = pydantic.mypy, mypy_django_plugin.main «error django-stubs»
    [tool:pytest]
    addopts = --cov --timeout=5 «error pytest-timeout»
    [coverage:run]
    plugins = covdefaults «error covdefaults»
    [flake8]
    per-file-ignores = shop/old.py:E501 «warning shop/old.py»`,
  "tox.ini": `
    [testenv]
    deps =
        py312: pytest-xdist
        -r{toxinidir}/requirements/test.txt «error requirements/test.txt»
    commands =
        pytest -n 2 {posargs:tests}
        lint: - mypy shop \\
            tools «error tools»
        {envpython} {envtmpdir}/made.py
    [testenv:docs]
    changedir = shop
    commands = python __init__.py {posargs}
               pytest {posargs:tests} «error shop/tests»`,
  ...empty("README.md single.py shop/__init__.py tests/test_a.py"),
});

testFormat("tox.toml", {
  "tox.toml": `
    [env_run_base]
    deps = ["pytest", "pytest-cov", "-r test.txt"] «error test.txt»
    commands = [["pytest", "--cov", "-n2", { replace = "posargs", default = ["tests"], extend = true }]] «error pytest-xdist»
    [env.type]
    commands = [["mypy", { replace = "env", name = "WHAT" }, "{tox_root}{/}gone"]] «error gone»`,
  ...empty("tests/test_a.py"),
});

testFormat("Flake8", {
  ".flake8": `
    [flake8]
    exclude = .git,__pycache__,build,docs/conf.py «warning docs/conf.py»
    per-file-ignores =
        __init__.py:F401
        shop/*.py: E501,W503
        tools/*:T201 «warning tools/*»`,
  ...empty("shop/a.py"),
});

testFormat("pytest", {
  "requirements-dev.txt": "pytest==8.0  # the runner\nPytest_Cov\n",
  "pytest.ini": `
    [pytest]
    addopts =
        -p no:cacheprovider --strict-markers
        # -n auto
        --cov=shop --cov-report term-missing
        --reruns 2 «error pytest-rerunfailures»
        -p shop.gone «error shop.gone»
        --ignore=tests/test_old.py «warning test_old.py»
    testpaths = tests integration «warning integration»
    pythonpath = . lib «warning lib»
    required_plugins = pytest-cov>=4 pytest-mock «error pytest-mock»
    asyncio_mode = auto «warning pytest-asyncio»`,
  "api/pytest.toml": `[pytest]\naddopts = ["-n", "auto"] «error pytest-xdist»`,
  ...empty("shop/__init__.py tests/test_a.py"),
});

testFormat("conftest.py", {
  "requirements.txt": "pytest\npytest-asyncio\n",
  "pytest.ini": "[pytest]\naddopts = --timeout 5\n",
  "conftest.py": `
    pytest_plugins = [
        "pytester",  # built in
        "pytest_asyncio",
        "tests.db",
        "tests.cache", «error tests.cache»
        "pytest_mock", «error pytest-mock»
    ]
    def pytest_addoption(parser):
        parser.addoption("--timeout")`,
  ...empty("tests/__init__.py tests/db.py"),
});

testFormat("mypy", {
  "requirements.txt": "mypy\ndjangorestframework-stubs\n",
  "mypy.ini": `
    [mypy]
    plugins =
        mypy_drf_plugin.main,
        tools/plugin.py:entry,
        shop.checks,
        returns.contrib.mypy.returns_plugin, «error returns»
        tools/gone.py «error tools/gone.py»
    files = shop, tools/*.py, scripts «error scripts»
    mypy_path = $MYPY_CONFIG_FILE_DIR/tools:stubs «warning stubs»
    exclude = (?x)(
        ^build/
        | ^shop/checks\\.py$
        | ^shop/old\\.py$ «warning old»
      )
    [mypy-yaml.*]
    ignore_missing_imports = True`,
  ...empty("shop/__init__.py shop/checks.py tools/plugin.py"),
});

testFormat("Ruff", {
  "ruff.toml": `
    extend = "conf/base.toml"
    extend-exclude = [".venv", "*.ipynb", "shop/old.py"] «warning shop/old.py»
    [lint.per-file-ignores]
    "__init__.py" = ["F401"]
    "**/{tests,docs}/*" = ["D"]
    "a.py" = ["E402"]
    "!shop/**.py" = ["D"]
    "scripts/*" = ["T201"] «warning scripts/*»`,
  "conf/base.toml": `extend = "root.toml" «error conf/root.toml»`,
  ...empty("shop/a.py shop/tests/test_a.py"),
});

testFormat("coverage.py", {
  "requirements.txt": "coverage\n",
  ".coveragerc": `
    [run]
    source = shop, basket «warning basket»
    plugins = django_coverage_plugin «error django-coverage-plugin»
    omit =
        */site-packages/*
        /usr/*
        shop/a.py
    [report]
    omit = shop/b.py «warning shop/b.py»`,
  ...empty("shop/a.py"),
});

testFormat("coverage.py (TOML)", {
  ".coveragerc.toml": `[run]\nsource = ["shop", "src/basket"] «warning src/basket»`,
  ...empty("shop/a.py"),
});

testFormat("MANIFEST.in", {
  "MANIFEST.in": `
    include *.md NEWS «warning NEWS»
    recursive-include shop *.html
    graft docs «warning docs»
    prune build
    global-exclude *.pyc`,
  ...empty("README.md shop/a.html"),
});

testFormat("requirements", {
  "requirements/dev.txt": `
    -r base.list  # the rest
    # -r old.txt
    -r https://example.com/more.txt
    --constraint=pins.txt «error requirements/pins.txt»
    -e .[test]
    -e ./libs/a
    -e ./libs/b «error libs/b»
    -e git+https://example.com/c.git#egg=c`,
  "requirements/base.list": "-r gone.txt «error requirements/gone.txt»",
  ...empty("libs/a/setup.py"),
});

testFormat("MkDocs", {
  "requirements.txt": "mkdocs-material\nmkdocstrings[python]\n",
  "mkdocs.yml": `
    site_name: !ENV [NAME, Shop]
    docs_dir: pages
    theme: { name: material, logo: logo.png } «warning logo.png»
    plugins:
      - search
      - tags
      - mkdocstrings: {}
      - redirects «error mkdocs-redirects»
    markdown_extensions:
      - toc
      - pymdownx.emoji: { emoji_index: !!python/name:material.extensions.emoji.twemoji }
    extra_css: [https://example.com/a.css, css/extra.css] «warning extra.css»
    nav:
      - index.md
      - Source: https://example.com/README.md
      - Guide:
          - Start: guide/start.md «error pages/guide/start.md»`,
  "other/mkdocs.yaml": "hooks: [hooks.py] «error other/hooks.py»",
  ...empty("pages/index.md"),
});
