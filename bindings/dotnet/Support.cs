// Errors and text.
namespace Riposte {
/// <summary>A call that failed. The message names the function and the cause.</summary>
public class RiposteException : Exception {
    /// <summary>Such as <see cref="Native.R3_INVALID_HANDLE"/>. The numbers are the same in 2D.</summary>
    public uint Status { get; }

    public RiposteException(uint status, string message) : base(message) {
        Status = status;
    }
}

public static unsafe partial class Native {
    /// <summary>Throws a <see cref="RiposteException"/> unless the library fits this file.</summary>
    public static void CheckLibrary() {
        r3CheckAbi(R3_ABI_VERSION, R3_DIMENSION, (UIntPtr)sizeof(Real), (UIntPtr)sizeof(R3Vector),
                   (UIntPtr)sizeof(R3Pose), R3_ABI_FEATURES);
        Check3D();
    }

    /// <summary>Copies UTF-8 text up to its terminator. NULL gives null.</summary>
    public static string ReadString(byte *text) {
        if (text == null)
            return null;
        int length = 0;
        while (text[length] != 0)
            length++;
        return System.Text.Encoding.UTF8.GetString(text, length);
    }

    static byte[] Terminated(string text, string parameter) {
        if (text == null)
            return null;
        if (text.IndexOf('\0') >= 0)
            throw new ArgumentException("The text holds a NUL, where C would end it.", parameter);
        return System.Text.Encoding.UTF8.GetBytes(text + "\0");
    }
}
}
