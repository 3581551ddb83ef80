/* Stand-ins for two parts of Windows 10 that wine 8 lacks. They are built into bcryptprimitives.dll. */
#include <windows.h>
#include <ntsecapi.h>

/* python-calamine gets its random bytes from here. */
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count)
{
    return RtlGenRandom(bytes, (ULONG)count);
}

/* Qt asks the class UISettings for the accent colours, and aborts if there is no such class.
   The class and its factory each need one method, after the six that every such object has. */
typedef struct { void **methods; } Object;

static HRESULT WINAPI query_interface(Object *self, REFIID interface_id, Object **result)
{
    *result = self;
    return S_OK;
}

static ULONG WINAPI count_references(Object *self) { return 1; }

static HRESULT WINAPI get_colour(Object *self, int kind, BYTE argb[4])
{
    const BYTE white[] = {255, 255, 255, 255}, black[] = {255, 0, 0, 0}, blue[] = {255, 0, 120, 215};
    memcpy(argb, kind == 0 ? white : kind == 1 ? black : blue, 4);  /* Background, text, accents */
    return S_OK;
}

#define METHODS(own) {query_interface, count_references, count_references, NULL, NULL, NULL, own}
static void *settings_methods[] = METHODS(get_colour);
static Object settings = {settings_methods};

static HRESULT WINAPI activate_instance(Object *self, Object **result)
{
    *result = &settings;
    return S_OK;
}

static void *factory_methods[] = METHODS(activate_instance);
static Object factory = {factory_methods};

__declspec(dllexport) HRESULT WINAPI DllGetActivationFactory(void *class_name, Object **result)
{
    *result = &factory;
    return S_OK;
}
