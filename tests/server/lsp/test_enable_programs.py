"""Pastes copied switches into real programs, and checks that the message appears."""

import ctypes.util
import glob
import os
import shlex
import shutil
import subprocess
import sys
import unittest

from client import position_params
from fixture import ServerTest

INITDB = next(iter(sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb"))), None)
OPT = shutil.which("opt-22")
# A release build of LLVM's Support library filters by debug type, but does not register the option.
LLVM_DEBUG_DECLARATIONS = """#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Debug.h>
#include <llvm/Support/raw_ostream.h>
using namespace llvm;
static cl::list<std::string> Types("debug-only", cl::CommaSeparated);
static void parseOptions(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv);
  std::vector<const char *> names;
  for (const std::string &type : Types)
    names.push_back(type.c_str());
  setCurrentDebugTypes(names.data(), names.size());
  DebugFlag = true;
}"""


def requires(program):
    return unittest.skipUnless(shutil.which(program), f"needs {program}")


class RealPrograms(ServerTest):
    def copy_switch(self, body, declarations="", headers=None):
        """Returns the switch for all messages of a function with this body."""
        source = f"{declarations}\nint main(int argc, char **argv) {{\n{body}\n}}\n"
        client = self.serve({"main.cpp": source} | (headers or {}))
        uri = (self.root / "main.cpp").as_uri()
        params = position_params(uri, declarations.count("\n") + 1, 5)
        return client.request("tracelsp/enable", params)["text"]

    def run_shell(self, command, **options):
        return subprocess.run(
            command,
            shell=True,
            cwd=self.temp_directory,
            env={"PATH": os.environ["PATH"]},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        ).stdout

    def assert_enables(self, command, switch, *messages, default="", **options):
        """`SWITCH` in `command` is replaced by `default`, then by `switch`."""
        disabled = self.run_shell(command.replace("SWITCH", default), **options)
        enabled = self.run_shell(command.replace("SWITCH", switch), **options)
        for message in messages:
            self.assertNotIn(message, disabled)
            self.assertIn(message, enabled, switch)

    @requires("cc")
    def test_environment_variable(self):
        switch = self.copy_switch(
            'int verbose = atoi(getenv("APP_LEVEL")); SAY(2, "two\\n"); SAY(3, "three\\n");',
            "#include <stdio.h>\n#include <stdlib.h>\n"
            "#define SAY(level, text) if (verbose >= level) printf(text)",
        )
        self.run_shell("cc -x c project/main.cpp -o app")
        self.assert_enables("SWITCH ./app", switch, "two", "three", default="APP_LEVEL=0")

    @unittest.skipUnless(OPT, "needs opt-22")
    def test_llvm_remarks_and_options(self):
        self.write(
            "../a.ll",
            "define void @g() noinline { ret void }\ndefine void @f() { call void @g()\nret void }",
        )
        command = f"{OPT} -passes=inline -disable-output a.ll SWITCH"
        switch = self.copy_switch(
            'emit(OptimizationRemarkMissed("licm", "A", I) << "not hoisted");\n'
            'emit(OptimizationRemarkMissed("inline", "B", I) << " not inlined into ");'
        )
        self.assert_enables(command, switch, "not inlined into")
        switch = self.copy_switch(
            'if (PrintChanged) { dbgs() << "IR Dump After"; }',
            'static cl::opt<bool> PrintChanged("print-after-all", cl::desc("Print each pass"));',
        )
        self.assert_enables(command, switch, "IR Dump After")

    @requires("llvm-config-22")
    def test_llvm_debug_only(self):
        switch = self.copy_switch(
            "parseOptions(argc, argv);\n"
            '#define DEBUG_TYPE "cache"\nLLVM_DEBUG(dbgs() << "cache ready");\n'
            '#undef DEBUG_TYPE\n#define DEBUG_TYPE "disk"\nLLVM_DEBUG(dbgs() << "disk ready");',
            LLVM_DEBUG_DECLARATIONS,
        )
        flags = "$(llvm-config-22 --cppflags --ldflags --libs support --system-libs --link-static)"
        self.assertEqual(self.run_shell(f"c++ project/main.cpp -o app {flags}"), "")
        messages = ("cache ready", "disk ready")
        self.assert_enables("./app SWITCH", switch, *messages, default="-debug-only=other")

    @unittest.skipUnless(ctypes.util.find_library("glib-2.0"), "needs GLib")
    def test_glib_domains(self):
        switch = self.copy_switch(
            '#define G_LOG_DOMAIN "Net"\ng_debug("link up");\n#undef G_LOG_DOMAIN\n'
            '#define G_LOG_DOMAIN "Disk"\ng_debug("disk up");'
        )
        script = (
            "import ctypes; log = ctypes.CDLL('libglib-2.0.so.0').g_log; "
            "log(b'Net', 128, b'link up'); log(b'Disk', 128, b'disk up')"
        )
        self.assertEqual(switch, "G_MESSAGES_DEBUG='Net Disk'")
        command = f"SWITCH {sys.executable} -c {shlex.quote(script)}"
        self.assert_enables(command, switch, "link up", "disk up")

    @requires("node")
    def test_node(self):
        switch = self.copy_switch('if (v8_flags.trace_gc) PrintF("Mark-Compact\\n");')
        self.assert_enables("node --expose-gc SWITCH -e 'gc()'", switch, "Mark-Compact")
        switch = self.copy_switch('per_process::Debug(Category::CODE_CACHE, "Compiling %s", id);')
        self.assert_enables("SWITCH node -e 'require(\"os\")'", switch, "Compiling")

    @requires("ssh")
    def test_openssh(self):
        switch = self.copy_switch(
            'debug("Reading configuration data %s", path);',
            "#include \"log.h\"",
            {"log.h": "#define debug(...) sshlog(SYSLOG_LEVEL_DEBUG1, __VA_ARGS__)"},
        )
        self.write("../config", "")
        # -G prints the configuration and connects to nothing.
        command = "ssh -G -F config -o SWITCH host.invalid"
        self.assert_enables(command, switch, "Reading configuration data", default="LogLevel=INFO")

    @unittest.skipUnless(INITDB, "needs PostgreSQL")
    def test_postgres(self):
        switch = self.copy_switch('elog(DEBUG3, "proc_exit(%d)", code);')
        # PostgreSQL refuses to run as root. Single-user mode opens no socket.
        options = {"user": "nobody"} if os.geteuid() == 0 else {}
        if options:
            shutil.chown(self.temp_directory, "nobody")
        self.run_shell(f"{INITDB} --no-sync -D data", **options)
        command = f"{os.path.dirname(INITDB)}/postgres --single -D data -c SWITCH postgres"
        self.assert_enables(command, switch, "proc_exit(0)", default="work_mem=4MB", **options)

    @requires("git")
    def test_git(self):
        switch = self.copy_switch(
            'trace_argv_printf(argv, "trace: built-in: git");',
            '#include "trace.h"',
            {"trace.h": "#define trace_argv_printf(a, ...) f(&trace_default_key, __VA_ARGS__)"},
        )
        self.assert_enables("SWITCH git version", switch, "trace: built-in: git")
