import test from "node:test";
import { expectPrograms } from "./support.js";

const HEAD = 'package cmd\nimport "github.com/spf13/cobra"\n';

test("cobra: package variables joined in init functions", () => {
  expectPrograms({
    gx: {
      "root.go": `${HEAD}var rootCmd = &cobra.Command{Use: "gx"}\nfunc Execute() { rootCmd.Execute() }`,
      "task.go": `${HEAD}
        const addName = "add"
        var (
          taskCmd = &cobra.Command{Use: "task", Aliases: []string{"t"}}
          addCmd = &cobra.Command{Use: addName + " [title]"}
          dropCmd = &cobra.Command{
            Use: "drop <id>", «error gx task drop»
          }
          retiredCmd = &cobra.Command{Use: "retired"}
        )
        func init() {
          rootCmd.AddCommand(taskCmd, &cobra.Command{Use: "debug", Hidden: true})
          taskCmd.AddCommand(addCmd, dropCmd)
        }`,
      "old.go": `${HEAD}func init() { rootCmd.AddCommand(&cobra.Command{Use: "old", Deprecated: "use task"}) }`,
      "root_test.go": `${HEAD}func init() { rootCmd.AddCommand(&cobra.Command{Use: "fake"}) }`,
      "SPEC.md": "- `gx t add`, `gx completion bash`, `gx help task`\n- `gx retired` «error nothing adds it»",
    },
  });
});

test("cobra: constructors, methods and slices across packages", () => {
  expectPrograms({
    hub: {
      "go.mod": "module example.com/hub\n",
      "main.go": `
        package main
        import (
          "github.com/spf13/cobra"
          pull "example.com/hub/pkg/pr"
          "example.com/hub/pkg/issue"
        )
        func main() {
          root := &cobra.Command{Use: "hub"}
          commands := []*cobra.Command{pull.New()}
          commands = append(commands, issue.NewBuilder().Build())
          root.AddCommand(commands...)
          root.Execute()
        }`,
      "pkg/pr/pr.go": `
        package pr
        import "github.com/spf13/cobra"
        func New() (cmd *cobra.Command) {
          cmd = &cobra.Command{Use: "pr"}
          for _, name := range []string{"list", "merge"} { «error hub pr merge»
            cmd.AddCommand(&cobra.Command{Use: name})
          }
          return
        }`,
      "pkg/issue/issue.go": `
        package issue
        import "github.com/spf13/cobra"
        type builder struct{ name string }
        func NewBuilder() *builder { return &builder{name: "issue"} }
        func (b *builder) Build() *cobra.Command {
          cmd := &cobra.Command{Use: b.name}
          secret := &cobra.Command{Use: "secret"}
          secret.Hidden = true
          cmd.AddCommand(secret, &cobra.Command{Use: "list"})
          return cmd
        }`,
      "SPEC.md": "- `hub pr list`, `hub issue list`\n- `hub issue merge` «error did you mean `hub pr merge`»",
    },
  });
});
