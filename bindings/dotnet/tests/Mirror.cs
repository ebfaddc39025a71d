// Holds Riposte.cs to the C headers without the generator's help: it writes what the runtime sees as
// assertions, for a C++ compiler to judge.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Riposte;

static class Mirror {
    static readonly Type[] Types = typeof(Native).Assembly.GetTypes().Where(IsFromC).ToArray();
    static readonly MethodInfo[] Methods = typeof(Native).GetMethods();
    static readonly MethodInfo[] Imports =
        Methods.Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToArray();
    static readonly Random Dice = new(1);

    public static IEnumerable<string> Imported => Imports.Select(method => method.Name);

    static bool IsFromC(MemberInfo member) => Regex.IsMatch(member.Name, "^[rR][23]");

    /// <summary>Without their comments.</summary>
    public static string ReadHeaders(string include) {
        string[] parts = { "", "2d", "3d", "_math" };
        var texts = parts.Select(part => File.ReadAllText(Path.Combine(include, $"riposte{part}.h")));
        return Regex.Replace(string.Concat(texts), @"/\*.*?\*/", "", RegexOptions.Singleline);
    }

    /// <summary>What the headers name and C# lacks.</summary>
    public static IEnumerable<string> Missing(string headers) {
        const string names = @"\br[23]\w+|\bR[23]_\w+|\bR[23]\w+(?= \{|\)\()";
        var known = typeof(Native).GetMembers().Concat(Types).Select(member => member.Name);
        return Regex.Matches(headers, names).Select(match => match.Value).Except(known);
    }

    static string Spell(Type type) => type.Name switch {
        _ when type.IsPointer => Spell(type.GetElementType()) + "*",
        "Void" or "Double" => type.Name.ToLowerInvariant(),
        "Single" => "float",
        "IntPtr" => "void*",
        "UIntPtr" => "size_t",
        "Byte" => "uint8_t",
        "SByte" => "int8_t",
        _ when type.IsPrimitive => type.Name.ToLowerInvariant() + "_t",
        _ => type.Name,
    };

    static string Spell(MethodInfo method) {
        var parameters = method.GetParameters().Select(parameter => Spell(parameter.ParameterType));
        return $"{Spell(method.ReturnType)}({string.Join(", ", parameters)})";
    }

    static FieldInfo[] Fields(Type type) => type.GetFields(BindingFlags.Public | BindingFlags.Instance);

    static IEnumerable<string> Layout(Type type, string headers) {
        string name = type.Name;
        var members = new HashSet<string>();
        yield return $"static_assert(sizeof({name}) == {Marshal.SizeOf(type)});";
        foreach (FieldInfo field in Fields(type)) {
            string stem = field.Name.TrimEnd("0123456789".ToCharArray());
            bool isElement = stem != field.Name && headers.Contains($" {stem}[");
            string path = isElement ? $"{stem}[{field.Name[stem.Length..]}]" : field.Name;
            members.Add(isElement ? stem : path);
            yield return $"static_assert(offsetof({name}, {path}) == {Marshal.OffsetOf(type, field.Name)});";
            yield return $"SAME_TYPE(decltype({name}().{path}), {Spell(field.FieldType)});";
        }
        // This finds a missing field even where padding would hide it.
        yield return $"inline void count({name} &all) {{ auto &[{string.Join(", ", members)}] = all; }}";
    }

    static object Any(Type type) {
        if (type.IsPrimitive)
            return Convert.ChangeType(Dice.NextDouble() * 4 - 2, type);
        object value = Activator.CreateInstance(type);
        foreach (FieldInfo field in Fields(type))
            field.SetValue(value, Any(field.FieldType));
        return value;
    }

    static unsafe string Bytes(object value) {
        var bytes = new byte[Marshal.SizeOf(value)];
        fixed(byte *start = bytes) Marshal.StructureToPtr(value, (IntPtr)start, false);
        return $"\"{string.Concat(bytes.Select(each => $"\\x{each:x2}"))}\"";
    }

    /// <summary>The first trial is with zeros, which several functions treat apart.</summary>
    static string Trial(MethodInfo method, int number) {
        Func<Type, object> make = number == 0 ? Activator.CreateInstance : Any;
        object[] values = method.GetParameters().Select(each => make(each.ParameterType)).ToArray();
        string call =
            string.Join(", ", values.Select(each => $"from<{Spell(each.GetType())}>({Bytes(each)})"));
        string result = Bytes(method.Invoke(null, values));
        return $"faults += differs(\"{method.Name}\", {method.Name}({call}), {result});";
    }

    /// <summary>The trials of the inline math need the library.</summary>
    public static IEnumerable<string> Program(string headers, int trials) {
        var lines = new List<string> { "#include \"mirror.hpp\"" };
        var inline = Methods.Where(method => IsFromC(method) && !Imported.Contains(method.Name)).ToArray();
        lines.AddRange(Types.Where(type => type.IsValueType).SelectMany(type => Layout(type, headers)));
        foreach (Type type in Types.Where(type => !type.IsValueType))
            lines.Add($"SAME_TYPE(decltype(*{type.Name}()), {Spell(type.GetMethod("Invoke"))});");
        foreach (MethodInfo method in Imports.Concat(inline))
            lines.Add($"SAME_TYPE(decltype({method.Name}), {Spell(method)});");
        lines.Add("int main() { int faults = 0;");
        foreach (FieldInfo field in typeof(Native).GetFields().Where(IsFromC)) {
            object value = field.GetValue(null);
            lines.Add(value is uint ? $"static_assert({field.Name} == {value});"
                                    : $"faults += differs(\"{field.Name}\", {field.Name}, {Bytes(value)});");
        }
        foreach (MethodInfo method in inline)
            lines.AddRange(Enumerable.Range(0, trials).Select(number => Trial(method, number)));
        lines.Add("return faults != 0; }");
        return lines;
    }
}
